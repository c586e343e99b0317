function varargout = pause(varargin)
% Given no time, Octave's own would wait for a key for ever.
if nargin > 0
    [varargout{1:nargout}] = builtin('pause', varargin{:});
end
end

function exit(varargin)
% In place of Octave's own, so that the failed cell can name the line.
error('twinplane:exit', 'It called exit. Return the labels instead.');
end

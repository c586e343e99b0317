function quit(varargin)
% In place of Octave's own, so that the failed cell can name the line.
error('twinplane:exit', 'It called quit. Return the labels instead.');
end

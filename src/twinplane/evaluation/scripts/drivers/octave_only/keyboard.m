function keyboard(varargin)
% With no input, Octave's own would print its prompt until the disk is full.
error('twinplane:keyboard', 'It called keyboard, and nobody is there to type. Remove that line.');
end

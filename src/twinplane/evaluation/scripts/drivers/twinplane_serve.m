function twinplane_serve()
% Call a script's function for each request. messages.py describes the format.
% This is in the language that MATLAB and Octave share. Its functions' names have a prefix, since
% they would hide a script of the same name.
[folder, name] = fileparts(getenv('TWINPLANE_SCRIPT'));
requests = getenv('TWINPLANE_REQUESTS');
replies = getenv('TWINPLANE_REPLIES');
is_octave = exist('OCTAVE_VERSION', 'builtin') > 0;
if is_octave
    crash_dumps_octave_core(false);
    page_screen_output(false);
    warning('off', 'Octave:shadowed-function');
    addpath(fullfile(getenv('TWINPLANE_DRIVERS'), 'octave_only'));
end
cd(folder);
folder = pwd();
if ~any(folder == pathsep())
    addpath(folder);
end
notes = getenv('TWINPLANE_NOTES');
searched = path();
while true
    % The pipes are opened anew each time, since the script may close all files.
    pipe = twinplane_open(requests, 'r');
    header = fread(pipe, 5, 'double');
    if numel(header) < 5
        return
    end
    X_train = twinplane_read(pipe, header(2), header(4));
    y_train = twinplane_read(pipe, header(2), 1);
    X_test = twinplane_read(pipe, header(3), header(4));
    coded = twinplane_read(pipe, 1, header(5));
    fclose(pipe);
    try
        if ~strcmp(pwd(), folder)
            cd(folder);
        end
        inputs = {X_train, y_train, X_test, twinplane_decode(coded, 1, is_octave)};
        reply = twinplane_call(name, inputs, header(1), is_octave);
    catch problem
        reply = twinplane_failure(problem, is_octave);
    end
    if is_octave
        fflush(stdout);
    end
    if ~strcmp(path(), searched)
        twinplane_tell_folders(notes, searched);
        searched = path();
    end
    pipe = twinplane_open(replies, 'w');
    fwrite(pipe, [numel(reply); reply], 'double');
    fclose(pipe);
end
end

function file = twinplane_open(name, mode)
[file, cause] = fopen(name, mode, 'ieee-le');
if file < 0
    error('twinplane:pipe', 'The line to twinplane, %s, cannot be opened: %s', name, cause);
end
end

function twinplane_tell_folders(notes, before)
% Those that the script has added to the path, where its helpers and packages lie.
folders = setdiff(strsplit(path(), pathsep()), strsplit(before, pathsep()));
file = twinplane_open(notes, 'a');
for k = 1:numel(folders)
    fprintf(file, 'folder\t%s\n', folders{k});
end
fclose(file);
end

function matrix = twinplane_read(pipe, rows, columns)
matrix = reshape(fread(pipe, rows * columns, 'double'), columns, rows).';
end

function [value, next] = twinplane_decode(coded, at, is_octave)
tag = coded(at);
rows = coded(at + 1);
columns = coded(at + 2);
next = at + 3;
if tag <= 3
    value = reshape(coded(next:next + rows * columns - 1), columns, rows).';
    next = next + rows * columns;
    if tag == 3 && isempty(value)
        value = '';
    elseif isempty(value)
        value = [];
    elseif tag == 2
        value = logical(value);
    elseif tag == 3 && is_octave
        value = char(value);
    elseif tag == 3
        value = native2unicode(uint8(value), 'UTF-8');
    end
elseif tag == 4
    value = cell(1, columns);
    for k = 1:columns
        [item, next] = twinplane_decode(coded, next, is_octave);
        value{k} = item;
    end
else
    value = struct();
    for k = 1:columns
        [key, next] = twinplane_decode(coded, next, is_octave);
        [item, next] = twinplane_decode(coded, next, is_octave);
        if ~is_octave
            key = matlab.lang.makeValidName(key);
        end
        value.(key) = item;
    end
end
end

function reply = twinplane_call(name, inputs, seed, is_octave)
declared = twinplane_count_outputs(name);
scores = [];
twinplane_seed(seed, is_octave);
start = tic();
if declared == 1
    labels = feval(name, inputs{:});
elseif declared > 1
    [labels, scores] = feval(name, inputs{:});
else
    % With varargout, only a try can tell whether there are scores.
    try
        [labels, scores] = feval(name, inputs{:});
    catch
        twinplane_seed(seed, is_octave);
        start = tic();
        labels = feval(name, inputs{:});
    end
end
seconds = toc(start);
reply = [twinplane_pack(0); twinplane_pack(seconds); ...
    twinplane_pack(twinplane_numbers(labels, 'labels')); ...
    twinplane_pack(twinplane_numbers(scores, 'scores, its second output,'))];
end

function declared = twinplane_count_outputs(name)
try
    declared = nargout(name);
catch problem
    if isempty(regexp(problem.message, 'user-defined script|is a script|invalid function', 'once'))
        rethrow(problem);
    end
    declared = 0;
end
if declared == 0
    error('twinplane:function', ...
        'The file must begin with: function labels = %s(X_train, y_train, X_test, params)', name);
end
end

function twinplane_seed(seed, is_octave)
if is_octave
    % Each has a state of its own, and equal states would tie their draws together.
    rand('state', [seed; 1]);
    randn('state', [seed; 2]);
    rande('state', [seed; 3]);
    randg('state', [seed; 4]);
    randp('state', [seed; 5]);
else
    % The script may have chosen a legacy generator, which only this call undoes.
    rng('default');
    rng(seed, 'twister');
end
end

function value = twinplane_numbers(value, what)
if iscellstr(value) || isa(value, 'categorical') || isa(value, 'string')
    value = str2double(cellstr(value));
end
if ~(isnumeric(value) || islogical(value)) || ndims(value) > 2
    error('twinplane:result', 'Its %s must be a vector or matrix of numbers, not this %s.', ...
        what, class(value));
end
value = full(double(value));
if any(imag(value(:)))
    error('twinplane:result', 'Its %s are complex numbers.', what);
end
value = real(value);
end

function reply = twinplane_failure(problem, is_octave)
fprintf(2, 'error: %s\n', problem.message);
reply = [twinplane_pack(1); twinplane_pack_text(problem.message, is_octave)];
for k = 1:numel(problem.stack)
    call = problem.stack(k);
    if ~strncmp(call.name, 'twinplane_', 10)
        fprintf(2, '    in %s, line %d\n', call.file, call.line);
        reply = [reply; twinplane_pack_text(call.file, is_octave); twinplane_pack(call.line)];
    end
end
end

function packed = twinplane_pack_text(text, is_octave)
if ~is_octave
    text = unicode2native(text, 'UTF-8');
end
packed = twinplane_pack(double(text(:)));
end

function packed = twinplane_pack(matrix)
packed = [size(matrix).'; matrix(:)];
end

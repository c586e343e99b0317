"""A user's table with every labelled row, even those of classes that a study could not split."""

from pathlib import Path

import numpy as np

from twinplane.data.formats.cells import Cells, blank_missing
from twinplane.data.formats.dispatch import read_cells
from twinplane.data.inference.features import read_features
from twinplane.data.inference.leaks import leak_warnings
from twinplane.data.inference.target import read_classes, read_groups
from twinplane.data.options import Options
from twinplane.data.reading import _target
from twinplane.data.spelling import count, listing, quoted
from twinplane.data.table import Table, imputation_notices
from twinplane.errors import UserError


def read_labelled_rows(files: list[Path], options: Options) -> Table:
    """``files`` are those of ``check_files``: the table, and its test file if it has one."""
    cells = read_cells(files[0], options)
    dropped = list(dict.fromkeys(cells.find(name, "drop") for name in options.drop))
    if len(files) == 2:
        cells = cells.with_test_rows(read_cells(files[1], options), set(dropped))
    table = _interpret(cells, options, dropped)
    table.source = " and ".join(file.name for file in files)
    return table


def _interpret(cells: Cells, options: Options, dropped: list[str]) -> Table:
    target = _target(cells, options)
    group = None if options.groups is None else cells.find(options.groups, "groups")
    if target in (group, *dropped):
        raise UserError(
            f"{cells.file}: the target {quoted(target)} cannot also be in `drop` or `groups`."
        )
    for name, column in cells.columns.items():
        cells.columns[name] = blank_missing(column, options, cells.is_verbatim(name))
    classes = read_classes(cells, target, options)
    if (unlabelled := classes.isna()).any():
        rows = listing(cells.rows[unlabelled].tolist())
        cells.notices.append(
            f"Left out {count(unlabelled.sum(), 'row')} with no {target}: row {rows}."
        )
        cells, classes = cells.only(~unlabelled), classes[~unlabelled]
    groups = None if group is None else read_groups(cells, group, options)
    if dropped:
        cells.notices.append(f"Left out (as asked): {listing(dropped, 12)}.")
    no_features = {target, group, *dropped}
    features = read_features(cells, [n for n in cells.columns if n not in no_features], options)
    return Table(
        features,
        classes.codes.astype(np.int64),
        classes.categories.tolist(),
        groups=groups,
        is_test=cells.is_test,
        notices=cells.notices + imputation_notices(features),
        warnings=leak_warnings(features, classes.codes, target),
        target=target,
        file_rows=np.asarray(cells.rows, np.int64),
    )

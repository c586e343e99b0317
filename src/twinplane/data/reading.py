"""A user's own table, from a file to a ``Table``."""

from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from twinplane.data.formats.cells import TEXT, Cells, blank_missing
from twinplane.data.formats.dispatch import read_cells
from twinplane.data.formats.parquet import arrow_cells
from twinplane.data.frames import NAME, as_arrow, with_columns
from twinplane.data.inference.features import read_features
from twinplane.data.inference.leaks import leak_warnings
from twinplane.data.inference.target import (
    check_splittable,
    read_classes,
    read_groups,
    without_rare_classes,
)
from twinplane.data.options import Options, check_files, option
from twinplane.data.spelling import count, listing, quoted
from twinplane.data.table import Table, imputation_notices
from twinplane.errors import UserError


def read_table(path: Any, target: Any = None, **options: Any) -> Table:
    """Read a CSV, TSV, Excel, ODS, Parquet, ARFF, KEEL, LIBSVM, LaTeX or Markdown file.

    In place of the path, it takes a pandas or polars DataFrame, or an array. The ``target`` of one
    of those may also be the labels themselves.

    ``target`` is the column of classes, by name or by number from 1; ARFF, KEEL and LIBSVM do not
    need it. ``options`` are those of a dataset in a config: ``positive``, ``drop``, ``keep``,
    ``categorical``, ``groups``, ``test_path``, ``format``, ``separator``, ``decimal``,
    ``encoding``, ``sheet``, ``header``, ``skip_rows``, ``missing`` and ``keep_case``.

    Raises ``UserError``, with the cure, for a table that cannot be used as it is.
    """
    return read_any(path, {"target": target, **options})


def read_any(source: Any, given: dict[str, Any], for_splitting: bool = True) -> Table:
    """A file or a table in memory, with its test file if it has one."""
    if isinstance(source, str | PathLike):
        options = Options.parse(given)
        first, *tests = files = check_files(Path(source), options)
        cells, kind = read_cells(first, options), options.format_of(first)
        name = " and ".join(file.name for file in files)
    else:
        frame, given = with_columns(source, given)
        options, kind, name = Options.parse(given), "parquet", NAME
        cells = arrow_cells(NAME, as_arrow(frame))
        tests = [Path(options.test_path).expanduser()] if options.test_path else []
    for file in tests:
        dropped = {cells.find(column, "drop") for column in options.drop}
        cells = cells.with_test_rows(read_cells(file, options), dropped)
    table = interpret(cells, options, for_splitting)
    table.conventions.options["format"], table.source = kind, name
    return table


def interpret(cells: Cells, options: Options, for_splitting: bool = True) -> Table:
    """Give each column its role and type. This uses ``cells`` up.

    A table that is not ``for_splitting`` keeps even the classes of a single row.
    """
    target = _target(cells, options)
    group = None if options.groups is None else cells.find(options.groups, "groups")
    dropped = list(dict.fromkeys(cells.find(name, "drop") for name in options.drop))
    if target in (group, *dropped):
        raise UserError(
            f"{cells.file}: the target {quoted(target)} cannot also be in `drop` or `groups`."
        )
    labels = cells.columns[target]
    for name, column in cells.columns.items():
        cells.columns[name] = blank_missing(column, options, cells.is_verbatim(name))
    classes = read_classes(cells, target, options)
    # Before the features are typed: a row of units or of totals has no label either.
    if (unlabelled := classes.isna()).any():
        rows = listing(cells.rows[unlabelled].tolist())
        # NA may have been meant as a class, so say what the cells held.
        words = [quoted(v) for v in labels.filter(unlabelled).drop_null().unique().to_pylist() if v]
        held = f" (missing: {listing(words, 3)})" if words and labels.type == TEXT else ""
        cells.notices.append(
            f"Left out {count(unlabelled.sum(), 'row')} with no {target}{held}: row {rows}."
        )
        cells, classes = cells.only(~unlabelled), classes[~unlabelled]
    if for_splitting:
        classes = without_rare_classes(cells, target, classes)
    if (rare := classes.isna()).any():
        cells, classes = cells.only(~rare), classes[~rare]
    groups = None if group is None else read_groups(cells, group, options)
    if dropped:
        cells.notices.append(f"Left out (as asked): {listing(dropped, 12)}.")
    if for_splitting:
        check_splittable(cells, target, classes, groups)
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
        conventions=replace(
            cells.conventions,
            options=asdict(options) | {"test_path": None},
            columns=list(cells.columns),
            separator=cells.separator,
        ),
    )


def _target(cells: Cells, options: Options) -> str:
    target = cells.target if options.target is None else cells.find(options.target, "target")
    if target is None:
        raise UserError(
            f"{cells.file}: name the column of classes with {option('target')}. "
            f"The columns are {listing(list(cells.columns), 30)}."
        )
    if options.target is None:
        cells.notices.insert(
            0, f"The target is {target}, {cells.target_reason}; {option('target')} names another."
        )
    twin = f"{target} (2)"
    if twin in cells.columns and twin not in {cells.find(name, "drop") for name in options.drop}:
        raise UserError(
            f"{cells.file} has two columns called {quoted(target)}. Rename one, or name "
            f"{quoted(twin)} in {option('drop')}."
        )
    return target

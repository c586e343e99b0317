"""Which rows of a table have labels that look wrong."""

import os
import warnings
from typing import Any

import numpy as np
import pandas as pd

from twinplane.data.frames import with_columns
from twinplane.data.options import option
from twinplane.data.reading import read_any
from twinplane.errors import UserError
from twinplane.labels.findings import audit_table


def audit(table: Any, target: Any = None, **options: Any) -> pd.DataFrame:
    """Say of each row how suspect its label is.

    The result has the table's index and order, so ``frame[result.flagged]`` picks the suspects. Its
    columns are those of ``twinplane audit``, and ``attrs["notices"]`` says what was left out. A
    row without a label is not flagged. A file's rows are numbered as a spreadsheet shows them.

    Parameters
    ----------
    table : DataFrame, array or path
        A pandas or polars DataFrame, an array with a row for each case, or a file.
    target : name or array
        The column of labels, or the labels.
    **options : by name
        Those of ``read_table``, such as ``drop`` and ``groups``.
    """
    options = {"target": target, **options}
    if options.get("test_path") is not None:
        raise UserError(f"A DataFrame has one index, so join the file in {option('test_path')}.")
    is_file = isinstance(table, str | os.PathLike)
    if not is_file:
        table, options = with_columns(table, options)
    read = read_any(table, options, for_splitting=False)
    for warning in read.warnings:
        warnings.warn(warning, stacklevel=2)
    found, rows = audit_table(read), np.asarray(read.file_rows)
    names, labels = pd.Index(rows, name="row"), pd.Series(read.label_names, rows)
    if not is_file:
        names = table.index[rows]
        if options.get("positive") is None:  # as the frame spells them, so that they can go back in
            column = read.conventions.columns.index(read.target)
            labels = table.iloc[rows, column].set_axis(rows)
    examples = np.unique(read.labels, return_index=True)[1]
    result = pd.DataFrame(
        {
            "label": labels,
            "suggested": labels.iloc[examples[found.suggested]].set_axis(rows),
            "suspicion": found.suspicion,
            "flagged": found.flagged,
            "outlier": found.outlier,
            "contradicts": [[names[other] for other in others] for others in found.contradicts],
            "note": [found.rare.get(label) for label in read.labels.tolist()],
        },
        rows,
    )
    if not is_file:
        result, names = result.reindex(range(len(table))), table.index
        result[["flagged", "outlier"]] = result[["flagged", "outlier"]].eq(True)
    result.index, result.attrs["notices"] = names, [*read.notices, *found.notices]
    return result

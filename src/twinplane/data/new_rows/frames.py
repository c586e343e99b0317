"""From a DataFrame of new rows to its cells."""

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.types import is_float_dtype, is_integer_dtype

from twinplane.data.formats.cells import TEXT, Cells, trim, unique_names
from twinplane.data.frames import NAME
from twinplane.data.new_rows.columns import locate, names_by_position
from twinplane.data.new_rows.rules import ReadingRules


def read_frame(frame: pd.DataFrame, rules: ReadingRules, decimal: str) -> Cells:
    """Messages name rows by the frame's index. ``decimal`` is the mark of numbers in its text."""
    names = unique_names(list(map(str, frame.columns)), [])
    is_unnamed = frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    if is_unnamed and not set(rules.features) <= set(names):
        names = names_by_position(NAME, len(names), rules)
    positions = {name: position for position, name in enumerate(names)}
    columns = {
        name: _cells(frame.iloc[:, positions[theirs]], rules.features.get(name, []), decimal)
        for name, theirs in locate(NAME, names, rules).items()
    }
    return Cells(NAME, columns, frame.index.to_numpy())


def _cells(column: pd.Series, categories: list[str] | None, decimal: str) -> pa.Array:
    if categories is None and (is_float_dtype(column) or is_integer_dtype(column)):
        return pa.array(column.to_numpy(np.float64, na_value=np.nan))
    mark = decimal if categories is None else "."
    texts = [
        None if is_missing else str(value).replace(".", mark) if _is_real(value) else str(value)
        for value, is_missing in zip(column.astype(object), column.isna(), strict=True)
    ]
    return trim(pa.array(texts, TEXT))


def _is_real(value: object) -> bool:
    return isinstance(value, float | np.floating)

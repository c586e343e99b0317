"""Parquet files, and other tables whose columns come with a type."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from twinplane.data.formats.cells import SAVED_INDEX, TEXT, Cells, trim, unique_names
from twinplane.data.options import check_shape, option
from twinplane.errors import UserError

FROM_A_FRAME = {b"twinplane": b"frame"}  # the metadata of a table that was given in Python
_TYPES = {"bool": pa.types.is_boolean, "int": pa.types.is_integer, "float": pa.types.is_floating}


def read_parquet(file: str, path: Path) -> Cells:
    try:
        with path.open("rb") as stream:
            stored = pq.ParquetFile(stream, pre_buffer=False)
            check_shape(file, stored.metadata.num_rows, len(stored.schema_arrow))
            table = stored.read(use_threads=False)
    except pa.ArrowException as error:
        raise UserError(
            f"{file} is damaged or is not a Parquet file ({error}). "
            f"Export it again, or name its real {option('format')}."
        ) from error
    if table.num_rows == 0:
        raise UserError(f"{file} has no rows. Export the table again.")
    return arrow_cells(file, table)


def arrow_cells(file: str, table: pa.Table) -> Cells:
    """A DataFrame's text is read as a CSV file's is, since that is where it mostly came from."""
    cells = typed_cells(file, table)
    kinds = dict(zip(cells.columns, table.schema.types, strict=True))
    if is_frame := table.schema.metadata == FROM_A_FRAME:
        cells.rows = np.arange(table.num_rows)  # as .iloc counts them
        cells.conventions.types = {n: own for n in kinds for own in _TYPES if _TYPES[own](kinds[n])}
    for name, kind in kinds.items():
        if pa.types.is_dictionary(kind):
            cells.declared[name] = "categories"
        elif kind in (pa.string(), pa.large_string(), pa.string_view()) and not is_frame:
            cells.declared[name] = "text"
    return cells


def typed_cells(file: str, table: pa.Table) -> Cells:
    """Text is still to be interpreted: a type that pandas guessed is no declaration."""
    cells = Cells(file, {}, 2 + np.arange(table.num_rows))  # as if under a header
    names = unique_names(table.column_names, cells.notices)
    index = (table.schema.pandas_metadata or {}).get("index_columns", [])
    for name, stored, column in zip(names, table.column_names, table.columns, strict=True):
        if stored in index or name.startswith("__index_level_") or name == "Unnamed: 0":
            cells.unwanted[name] = SAVED_INDEX
        if pa.types.is_duration(column.type):
            column = pa.chunked_array([column.to_numpy() / np.timedelta64(1, "s")])
        elif pa.types.is_dictionary(column.type):
            cells.categorical.add(name)
        elif pa.types.is_temporal(column.type):
            cells.unwanted[name] = "dates"
        try:
            cells.columns[name] = _text_or_numbers(column)
        except pa.ArrowException:
            cells.columns[name] = pa.nulls(table.num_rows, TEXT)
            cells.unwanted[name] = "neither numbers nor text"
    return cells


def _text_or_numbers(column: pa.ChunkedArray) -> pa.Array:
    if pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        return column.cast(pa.float64()).combine_chunks()
    if pa.types.is_integer(column.type):
        try:
            return column.cast(pa.float64()).combine_chunks()
        except pa.ArrowInvalid:  # long identifiers, which floats would run together
            pass
    return trim(column.cast(TEXT).combine_chunks())

"""From a file to its cells, whichever format it has."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TextIO

from twinplane.data.formats.archives import is_compressed, unpack
from twinplane.data.formats.arff import read_arff
from twinplane.data.formats.cells import Cells
from twinplane.data.formats.delimited import read_delimited
from twinplane.data.formats.excel import read_workbook
from twinplane.data.formats.latex import is_latex, latex_tables
from twinplane.data.formats.layout import find_table
from twinplane.data.formats.markdown import is_markdown, markdown_tables
from twinplane.data.formats.parquet import read_parquet
from twinplane.data.formats.raw_rows import HEAD_ROWS, RawRows
from twinplane.data.options import Options, check_bytes, option
from twinplane.data.spelling import listing, quoted
from twinplane.errors import UserError

_LIBSVM_ROW = re.compile(r"[-+]?[\d.]+(\s+qid:\d+)?(\s+\d+:[-+.\w]+)+\s*(#.*)?")
_RAW_KINDS = ("csv", "excel", "latex", "markdown")
_ACTS_ON = {
    "separator": ("csv",),
    "sheet": ("excel", "latex", "markdown"),
    "header": _RAW_KINDS,
    "skip_rows": _RAW_KINDS,
    "decimal": _RAW_KINDS,
}


class Content(NamedTuple):
    table: RawRows | Cells  # Cells, where the format itself names the columns
    format: str

    def idle_options(self, options: Options) -> list[str]:
        """The options that are set, and that this format has no use for."""
        return [
            option(name)
            for name, formats in _ACTS_ON.items()
            if getattr(options, name) != getattr(Options, name) and self.format not in formats
        ]


def read_cells(path: Path, options: Options) -> Cells:
    content = read_content(path, options)
    cells = (
        find_table(content.table, options) if isinstance(content.table, RawRows) else content.table
    )
    idle = content.idle_options(options)
    if cells.declared and content.format == "parquet":  # numbers may be stored as text
        idle = [name for name in idle if name != option("decimal")]
    if idle:
        cells.notices.append(f"Without effect on {content.format} files: {listing(idle)}.")
    return cells


def read_content(path: Path, options: Options) -> Content:
    file = str(path)
    try:
        kind = options.format_of(path)
        with _unpacked(path) as plain:
            if kind == "excel":
                return Content(read_workbook(file, plain, options), kind)
            if kind == "parquet":
                return Content(read_parquet(file, plain), kind)
            with plain.open(encoding=options.encoding or "utf-8-sig") as stream:
                if options.format is None and kind not in ("arff", "libsvm"):
                    kind = _text_format(stream, kind, options)
                    stream.seek(0)
                return Content(_read_text(file, stream, kind, options), kind)
    except UnicodeError as error:
        raise UserError(
            f"{path} is not {options.encoding or 'UTF-8'} text. Name its {option('encoding')}, "
            "such as cp1252 or utf-16, or save it as UTF-8."
        ) from error
    except OSError as error:
        raise UserError(
            f"{path} cannot be read ({error.strerror or error}). Check the file's permissions, "
            "or export it again."
        ) from error


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    if not is_compressed(path):
        yield path
        return
    with TemporaryDirectory() as folder:
        with (plain := Path(folder, "table")).open("wb") as stream:
            for chunk in unpack(path):
                check_bytes(path, stream.tell() + len(chunk))
                stream.write(chunk)
        yield plain


def _text_format(stream: TextIO, by_suffix: str, options: Options) -> str:
    """Suffixes such as .dat and .txt are used for anything, and LIBSVM files often have none."""
    content = (line for line in map(str.strip, stream) if line and line[0] not in "%#")
    head = list(islice(content, HEAD_ROWS))
    if head and head[0].lower().startswith(("@relation", "@attribute")):
        return "arff"
    if _LIBSVM_ROW.fullmatch(next((line for line in head if len(line.split()) > 1), "")):
        return "libsvm"
    if options.separator is not None:
        return "csv"
    if by_suffix in ("latex", "markdown"):  # in a document, the table may come late
        head += content
    return "markdown" if is_markdown(head) else "latex" if is_latex(head) else "csv"


def _read_text(file: str, stream: TextIO, kind: str, options: Options) -> RawRows | Cells:
    if kind == "libsvm":
        # This import takes longer than reading most tables.
        from twinplane.data.formats.libsvm import read_libsvm

        return read_libsvm(file, stream)
    if kind in ("arff", "keel"):
        return read_arff(file, stream)
    if kind == "csv":
        return read_delimited(file, stream, options)
    find = latex_tables if kind == "latex" else markdown_tables
    return _choose_table(file, find(file, stream.read()), options.sheet)


def _choose_table(file: str, tables: list[RawRows], wanted: str | None) -> RawRows:
    """The one table of a document, or the one whose number is given."""
    if not tables:
        raise UserError(f"{file} has no table. Name its real {option('format')}.")
    if wanted is None and len(tables) == 1:
        return tables[0]
    if wanted is not None and wanted.isdecimal() and 1 <= int(wanted) <= len(tables):
        return tables[int(wanted) - 1]
    choices = [
        f"{place} for {quoted(table.caption) if table.caption else 'the one'} at row "
        f"{table.numbers[0]}"
        for place, table in enumerate(tables, 1)
    ]
    raise UserError(f"{file}: choose a table with {option('sheet')}: {listing(choices, 20)}.")

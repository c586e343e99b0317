"""The tables of a LaTeX document, or the rows of one without anything around them."""

import re
from collections.abc import Iterator

from twinplane.data.formats.markup import GROUP, OPTIONAL, plain_latex
from twinplane.data.formats.raw_rows import RawRows, Record
from twinplane.errors import UserError

_TABULAR = r"\{(?:tabular[*xy]?|x?longtable|x?tabu|supertabular|(?:long)?tblr|NiceTabular|array)\}"
_EDGE = re.compile(
    rf"\\begin{_TABULAR}{OPTIONAL}(?:\s*\{{[^{{}}]*(?:width|\d(?:cm|mm|in|pt))\}}(?=\s*[\[{{]))?"
    rf"{OPTIONAL}\s*(?P<columns>{GROUP})|\\end{_TABULAR}"
)
_ROW_END = r"\\\\\*?(?:\[[-\d. ]+[a-z]{2}\])?|\\tabularnewline"
_PIECE = re.compile(rf"(?P<end>{_ROW_END})|\\.|[{{}}&]|[^\\{{}}&]+|\\", re.DOTALL)
# pandas leaves the % of `Accuracy (%)` bare, and so do people, in rows that they only paste.
_COMMENT = re.compile(r"(\\.|(?<=[\d(])%(?=.*\\\\))|%.*")
_SPAN = re.compile(r"\\multicolumn\s*\{\s*(\d{1,3})\s*\}")
_CAPTION = re.compile(rf"\\caption{OPTIONAL}\s*({GROUP})")


def is_latex(lines: list[str]) -> bool:
    rows = sum("&" in line and bool(re.search(r"\\\\(\s*\\\w+.*)?$", line)) for line in lines)
    return rows > max(1, len(lines) / 4) or any(
        re.search(rf"\\begin{_TABULAR}", line) and line.startswith(("\\", "{")) for line in lines
    )


def latex_tables(file: str, text: str) -> list[RawRows]:
    text = _COMMENT.sub(lambda match: match[1] or "", text)
    tables = []
    for start, end in list(_bodies(file, text)) or [(0, len(text))]:
        # A table within a cell only breaks that cell's lines.
        body = _EDGE.sub(lambda edge: "{" if edge["columns"] else "}", text[start:end])
        raw = RawRows.of(file, _records(body, text.count("\n", 0, start) + 1), "&")
        if len(raw.columns) > 1 and len(raw.numbers) > 1:
            before = re.split(r"\\(?:begin|end)\{table\*?\}", text[:start])[-1]
            after = re.split(r"\\(?:begin|end)\{table\*?\}", text[start:], maxsplit=1)[0]
            if caption := _CAPTION.search(before + after):
                raw.caption = plain_latex(caption[1])
            tables.append(raw)
    return tables


def _bodies(file: str, text: str) -> Iterator[tuple[int, int]]:
    starts: list[int] = []
    for edge in _EDGE.finditer(text):
        if edge["columns"]:
            if re.search(r"@\{[.,]\}", edge["columns"]):
                raise UserError(
                    f"{file} splits its numbers over two columns, with @{{.}}. "
                    "Write each number in one cell."
                )
            starts.append(edge.end())
        elif len(starts) == 1:
            yield starts.pop(), edge.start()
        elif starts:
            starts.pop()
    if starts:
        yield starts[0], len(text)


def _records(body: str, line: int) -> Iterator[Record]:
    """Each row, under the number of the line that has its first &."""
    cells, depth, first_line = [""], 0, 0
    for piece in _PIECE.finditer(body + "}" * 9 + r"\\"):
        if piece["end"] and depth == 0:
            if any(row := _row(cells)):
                yield first_line or line, row
            cells, first_line = [""], 0
        elif piece[0] == "&" and depth == 0:
            cells.append("")
            first_line = first_line or line
        else:
            cells[-1] += piece[0]
            depth = max(0, depth + (piece[0] == "{") - (piece[0] == "}"))
            line += piece[0].count("\n")


def _row(cells: list[str]) -> list[str]:
    """A cell that spans columns is followed by empty ones, as a spreadsheet saves it."""
    row = []
    for cell in cells:
        span = _SPAN.search(cell) if len(cells) > 1 else None
        row += [plain_latex(cell), *[""] * (int(span[1]) - 1 if span else 0)]
    return row

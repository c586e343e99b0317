"""A table that has been laid out, as LaTeX floats."""

from twinplane.report.escape import latex
from twinplane.report.labels import has_formula
from twinplane.report.tables.floats import (
    LINE_HEIGHT,
    PADDING,
    ROW_GAP,
    TYPE_SIZE,
    Layout,
    Line,
    Row,
    Tabular,
)

MOST_WAITING = 16  # LaTeX stops when about 50 floats wait for a place


def latex_floats(layout: Layout, name: str, caption: str) -> str:
    environment = "table*" if layout.spans_page else "table"
    lines = [r"% Needs \usepackage{booktabs,graphicx}."]
    for place, part in enumerate(layout.parts):
        lines += [r"\clearpage"] * (place > 0 and place % MOST_WAITING == 0)
        lines += [
            rf"\begin{{{environment}}}[{'tp' if layout.spans_page else 'htbp'}]\centering",
            rf"{{\small\textit{{Table~\ref{{tab:{name}}}, continued.}}\par}}\medskip"
            if place
            else rf"\caption{{{latex(caption)}}}\label{{tab:{name}}}\medskip",
            rf"\fontsize{{{TYPE_SIZE}}}{{{LINE_HEIGHT}}}\selectfont"
            rf"\setlength{{\tabcolsep}}{{{PADDING}pt}}",
            # It does nothing in a two-column article, and rescues a narrower page.
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            *_tabular(part),
            rf"\end{{{environment}}}",
        ]
    return "\n".join(lines) + "\n"


def _tabular(tabular: Tabular) -> list[str]:
    columns = "l" * tabular.text_columns + "r" * (len(tabular.header) - tabular.text_columns)
    return [
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        *_lines(tabular.header),
        r"\midrule",
        *(line for row in tabular.rows for line in _lines(row)),
        *([r"\midrule"] if tabular.footer else []),
        *(line for row in tabular.footer for line in _lines(row)),
        r"\bottomrule",
        r"\end{tabular}}",
    ]


def _lines(row: Row) -> list[str]:
    depth = max(map(len, row))
    lines = [
        " & ".join(_typeset(cell[i]) if i < len(cell) else "" for cell in row) + r" \\"
        for i in range(depth)
    ]
    lines[-1] += f"[{ROW_GAP}pt]" * (depth > 1)
    return lines


def _typeset(line: Line) -> str:
    text = latex(line.text)
    if line.bold:
        return r"\textbf{" + r"\boldmath " * has_formula(line.text) + text + "}"
    return rf"{{\fontsize{{7}}{{8}}\selectfont {text}}}" if line.small else text

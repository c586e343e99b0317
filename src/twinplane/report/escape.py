"""Users' text, kept as text in LaTeX, Markdown and file names. A label keeps its formulas."""

import re
import unicodedata
from collections.abc import Callable

from twinplane.report.labels import has_formula, pieces_of
from twinplane.report.mathematics import TYPED, Formula

_LATEX = {
    **{char: "\\" + char for char in "&%$#_{}"},
    # After a row's \\, these would be read as its options.
    **{char: "{" + char + "}" for char in "[]*"},
    # These need no package, in any font encoding.
    **{char: char for char in "ßæÆøØœŒłŁı§°£€‘’“”"},
    **{char: f"${TYPED[char]}$" for char in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ±×∞"},
    "ς": r"$\varsigma$",
    "ο": "o",
    "µ": r"$\mu$",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "−": "$-$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "²": "$^2$",
    "†": r"$^\dagger$",
    "–": "--",
    "—": "---",
    "…": r"\dots{}",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)


def one_line(text: str) -> str:
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def _by_piece(text: str, plain: Callable[[str], str], formula: Callable[[Formula], str]) -> str:
    if not has_formula(text):
        return plain(one_line(text))
    # The bars keep the spaces beside a formula.
    return "".join(
        plain(one_line(f"|{piece}|")[1:-1]) if isinstance(piece, str) else formula(piece)
        for piece in pieces_of(text)
    )


def latex(text: str) -> str:
    """Text that compiles under pdfLaTeX, XeLaTeX and LuaLaTeX with no extra package."""
    return _by_piece(text, _latex_text, lambda formula: f"${formula.tex}$")


def _latex_text(text: str) -> str:
    chars = unicodedata.normalize("NFC", text)
    return "".join(
        "-{}" if chars.startswith("--", i) else _latex_char(char) for i, char in enumerate(chars)
    )


def _latex_char(char: str) -> str:
    if char in _LATEX or char.isascii():
        return _LATEX.get(char, char)
    base, *marks = list(unicodedata.normalize("NFD", char))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    # pdfLaTeX stops at a script that it has no font for, so it gets the code point instead.
    return rf"\ifdefined\Umathchar {char}\else(U+{ord(char):04X})\fi{{}}"


def markdown(text: str) -> str:
    """A formula is written as HTML, which every flavour shows. Only some know dollar signs."""
    return _by_piece(
        text,
        lambda plain: re.sub(r"[\\`*_\[\]<>|$&~#]", r"\\\g<0>", plain),
        lambda formula: re.sub(r"[*_\[\]|]", r"\\\g<0>", formula.html),
    )


def file_name_part(text: str) -> str:
    """A short piece of a file name. Different texts may share one, so number them as well."""
    return "-".join(re.findall(r"[a-z0-9]+", text.lower()))[:40].strip("-") or "x"

"""A score as papers print it: in bold, with its deviation, its rank or a mark of significance."""

import re
from functools import lru_cache

from twinplane.data.formats.markup import plain_latex, plain_markdown
from twinplane.data.spelling import MISSING, fold

_NO_SCORE = MISSING | {"none", "failed", "fail", "error", "timeout", "oom", "oot", "dnf", "n.a"}
_DASHES = re.compile(r"[-–—−×✗*/]+|\.{2,3}")
_LATEX = re.compile(r"\\[a-zA-Z%]|\$.*\$|^\{.*\}$")
_LONGEST = 200
_BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉ"
_SCORE = re.compile(
    rf"(?:[*†‡•◦∘●○]|\(\d\d?\))?\s*"
    r"(?P<number>[-+−]?[.,]?\d(?:[\d.,]*\d)?\.?(?:[eE][-+−]?\d+)?(?:\s*%)?)"
    rf"(?:\s*(?:±|\+/?[-−]).*|\s*(?:{_BRACKETS})|\s[a-v]$(?<!s)|[{_RAISED}]|[^\w<>])*+"
)
_RECORD = re.compile(r"[(\[]?\d+ ?[-–/|:] ?\d+ ?[-–/|:] ?\d+[)\]]?")
_DEVIATION = re.compile(r"[(\[]\s*±?\s*[\d.,]+\s*%?[)\]]|(±|\+/?-)\s*[\d.,]+\s*%?")


def without_markup(text: str) -> str:
    """For a cell that was pasted from LaTeX or Markdown into another kind of file."""
    if len(text) > _LONGEST:
        return text
    return plain_latex(text) if _LATEX.search(text) else plain_markdown(text)


def is_marked_up_score(text: str) -> bool:
    return is_score(text) and not _SCORE.fullmatch(text)


@lru_cache(maxsize=1 << 16)
def _number(text: str) -> str | None:
    score = _SCORE.fullmatch(text[:_LONGEST])
    if not score and re.search(r"[\\${*_<`&]", text):
        score = _SCORE.fullmatch(without_markup(text)[:_LONGEST])
    return score["number"] if score else None


def bare(text: str) -> str | None:
    """The number alone; None for no score, and the text itself if it is something else."""
    if number := _number(text):
        return number
    return None if not text or fold(text) in _NO_SCORE or _DASHES.fullmatch(text) else text


def is_score(text: str) -> bool:
    return _number(text) is not None


def is_whole(text: str) -> bool:
    """Written without decimals, as counts and sizes are."""
    return bool(re.fullmatch(r"\d+|[1-9]\d{0,2}(,\d{3})+", bare(text) or ""))


def what_cells_hold(texts: list[str]) -> str | None:
    """What a row's or a column's cells are, where their very spelling says that it is no score."""
    for pattern, what in ((_RECORD, "wins, ties and losses"), (_DEVIATION, "deviations or ranks")):
        if all(pattern.fullmatch(t) or not bare(t) for t in texts) and any(map(bare, texts)):
            return what
    return None

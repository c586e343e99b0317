"""A score as papers print it: in bold, with its deviation, its rank or a mark of significance."""

import re

from twinplane.data.formats.markup import plain_latex, plain_markdown
from twinplane.data.spelling import MISSING, fold

_NO_SCORE = MISSING | {"none", "failed", "fail", "error", "timeout", "oom", "oot", "dnf", "n.a"}
_DASHES = re.compile(r"[-–—−×✗*/]+|\.{1,3}")
_LATEX = re.compile(r"\\[a-zA-Z%]|\$.*\$|^\{.*\}$")
_LONGEST = 200
PLUS_MINUS = r"±|∓|\+ ?/? ?[-−–]|\+_"
_SCORE = re.compile(
    r"(?:[*†‡•◦∘●○]|\(\d\d?\))?\s*"
    r"(?P<number>[-+−]?[.,]?\d(?:[\d.,]*\d)?\.?(?:[eE][-+−]?\d+)?(?:\s*%)?)"
    rf"(?:\s*(?:{PLUS_MINUS}|\+\s*[.,]?\d).*|\s*(?:\([^()]*\)|\[[^\[\]]*\])"
    r"|\s[a-v]$(?<!s)|[⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉ]|[^\w<>])*+"
)
# Wins, ties and losses, or a deviation or a rank on its own.
ASIDE = rf"[(\[]?\d+( ?[-–/|:] ?\d+){{2}}[)\]]?|([(\[]|{PLUS_MINUS})[± ]*[\d.,]+ ?%?[)\]]?"


def without_markup(text: str) -> str:
    """For a cell that was pasted from LaTeX or Markdown into another kind of file."""
    if len(text) > _LONGEST:
        return text
    return plain_latex(text) if _LATEX.search(text) else plain_markdown(text)


def is_score(text: str) -> bool:
    return _SCORE.fullmatch(text[:_LONGEST]) is not None


def bare(text: str) -> str | None:
    """The number alone; None for no score, and the text itself if it is something else."""
    if score := _SCORE.fullmatch(text[:_LONGEST]) or _SCORE.fullmatch(without_markup(text)):
        return score["number"]
    return None if fold(text) in _NO_SCORE or _DASHES.fullmatch(text) else text


def are_asides(texts: list[str]) -> bool:
    """Whether the very spelling of a row's or a column's cells says that they are no scores."""
    return all(re.fullmatch(ASIDE, t) or not bare(t) for t in texts) and any(map(bare, texts))

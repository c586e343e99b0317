"""What tables, figures and the page call a classifier or a noise setting."""

import html
import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from twinplane.errors import UserError
from twinplane.report.mathematics import Formula, read_formula
from twinplane.results.config import Config

Piece = str | Formula


class Label(str):
    """Text with formulas in it. As a string it is plain text, such as ``ℓ₁-SVM``.

    ``+`` keeps the formulas, where an f-string or ``join`` gives the plain text.
    """

    pieces: tuple[Piece, ...]

    def __new__(cls, *parts: Piece) -> "Label":
        pieces: list[Piece] = []
        for piece in (piece for part in parts for piece in pieces_of(part)):
            if isinstance(piece, str) and pieces and isinstance(last := pieces[-1], str):
                pieces[-1] = last + piece
            elif piece:
                pieces.append(piece)
        label = super().__new__(cls, "".join(p if isinstance(p, str) else p.plain for p in pieces))
        label.pieces = tuple(pieces)
        return label

    def __add__(self, other: str) -> "Label":
        return Label(self, other)

    def __radd__(self, other: str) -> "Label":
        return Label(other, self)

    def __html__(self) -> str:
        """Jinja prints this in place of the escaped string."""
        return as_html(self)


def pieces_of(text: Piece) -> tuple[Piece, ...]:
    """Any string but a Label is text throughout, whatever dollar signs it has."""
    return text.pieces if isinstance(text, Label) else (text,)


def has_formula(text: str) -> bool:
    return any(isinstance(piece, Formula) for piece in pieces_of(text))


def read_label(source: str) -> Label:
    r"""A config's ``label``: mathematics between dollar signs, and ``\$`` for a dollar."""
    if not source.isprintable():
        raise UserError(
            "it holds a line break or a control character. In YAML's double quotes, a backslash "
            r"makes one, as in \nu. Use single quotes."
        )
    parts = re.split(r"(?<!\\)\$", source.strip())
    if len(parts) % 2 == 0:
        raise UserError(r"a dollar sign has no partner. Close it, or write \$ for a dollar.")
    if parts == [""]:
        raise UserError("it is blank.")
    return Label(
        *(read_formula(part) if i % 2 else part.replace(r"\$", "$") for i, part in enumerate(parts))
    )


def as_plain(text: str) -> str:
    return str.__str__(text)


def as_html(text: str) -> str:
    """Safe in a page: text is escaped, and a formula has only i, b, sub and sup tags."""
    return "".join(html.escape(p) if isinstance(p, str) else p.html for p in pieces_of(text))


def joined(items: Sequence[str]) -> Label:
    """``a, b, c``, with their formulas."""
    return Label(*[part for item in items for part in (", ", item)][1:])


def split_title(text: str) -> tuple[str, str]:
    """A column's title, and its second line if it has one."""
    pieces = pieces_of(text)
    for i, piece in enumerate(pieces):
        if isinstance(piece, str) and "\n" in piece:
            above, _, below = piece.partition("\n")
            return Label(*pieces[:i], above), Label(below, *pieces[i + 1 :])
    return text, ""


def broken(
    text: str, room: float, width: Callable[[str], float] = len, longest_word: float = 0
) -> list[str]:
    """Lines that fit ``room``, broken between words and never inside a formula.

    A word that does not fit is left whole up to ``longest_word``, and cut beyond that.
    """
    if width(text) <= room:
        return [text]
    atoms = [a for p in pieces_of(text) for a in (list(p) if isinstance(p, str) else [Label(p)])]
    lines: list[str] = []
    while atoms:
        reach = list(accumulate(map(width, atoms)))
        fitting, allowed = (max(1, bisect(reach, end)) for end in (room, max(room, longest_word)))
        places = [*range(fitting, 0, -1), *range(fitting + 1, allowed + 1)]
        end = next((i for i in places if i == len(atoms) or _may_break(atoms, i)), allowed)
        line, atoms = atoms[:end], atoms[end:]
        lines.append(Label(*(line[:-1] if line[-1] == " " else line)))
        atoms = atoms[atoms[:1] == [" "] :]
    return lines


def _may_break(atoms: list[str], place: int) -> bool:
    before, after = atoms[place - 1], atoms[place]
    is_hump = before.islower() and after.isupper() and not has_formula(before)  # RandomForest
    return before in (" ", "-") or after == " " or is_hump


@dataclass(frozen=True)
class Labels:
    """A study's labels. Whatever has none is shown by its name."""

    classifiers: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, str] = field(default_factory=dict)
    control: str | None = None  # the name of the classifier to highlight

    @classmethod
    def of(cls, config: Config) -> "Labels":
        return cls(
            _distinct({entry["name"]: entry["display"] for entry in config["classifiers"]}),
            _distinct({setting["label"]: setting["display"] for setting in config["noise"]}),
            config["control"],
        )

    def classifier(self, name: str) -> str:
        return self.classifiers.get(name, name)

    def noise(self, label: str) -> str:
        return self.settings.get(label, label)


NO_LABELS = Labels()


def stored_label(source: str) -> str:
    """Results may come from a stranger, so a label that cannot be read stays text."""
    try:
        return read_label(source)
    except UserError:
        return source


def _distinct(sources: Mapping[str, str | None]) -> dict[str, str]:
    """An imported classifier may bring a label that is taken. Its name then tells them apart."""
    shown = {name: stored_label(source) if source else name for name, source in sources.items()}
    times = Counter(shown.values())
    return {
        name: label + f" ({name})" if times[label] > 1 and label != name else label
        for name, label in shown.items()
    }


def check_label(source: str | None, entry: str) -> None:
    try:
        if source is not None:
            read_label(source)
    except UserError as error:
        shown = source if source and source.isprintable() else repr(source)
        raise UserError(f"{entry} cannot have the `label` {shown}: {error}") from None


def check_distinct(sources: Mapping[str, str | None], what: str) -> None:
    """Refuse labels by which a reader could not tell two entries apart."""
    names_by_label: dict[str, str] = {}
    for name, source in sources.items():
        shown = read_label(source) if source else name
        if (other := names_by_label.setdefault(shown, name)) != name:
            raise UserError(
                f"The {what} {other!r} and {name!r} would both be shown as {as_plain(shown)!r}. "
                "Give each its own `label`."
            )

"""The mathematics that a label may hold: a small part of TeX, read and written out again.

Nothing of the author's source is passed on unread, so no other command can reach LaTeX.
"""

import html
import re
import string
from dataclasses import dataclass
from difflib import get_close_matches

from twinplane.errors import UserError

_GREEK = (
    "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι "
    "kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ "
    "omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω"
)
_SIGNS = (
    "ell ℓ infty ∞ times × cdot · pm ± le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ sim ∼ to → "
    "rightarrow → in ∈ star ⋆ ast ∗ dagger † circ ∘ prime ′ nabla ∇ partial ∂ | ‖ % % { { } } "
    "log log exp exp min min max max"
)
_WORDS = f"{_GREEK} {_SIGNS}".split()
_SYMBOLS = {f"\\{name}": sign for name, sign in zip(_WORDS[::2], _WORDS[1::2], strict=True)}
_SYMBOLS[r"\,"] = " "
TYPED = {sign: name for name, sign in _SYMBOLS.items() if not sign.isascii()} | {"%": r"\%"}
_CHARACTERS = string.ascii_letters + string.digits + "+-=<>()[]/|,.:;!*'"
_RELATIONS = set("=<>≤≥≠≈∼→∈")
_ACCENTS = {r"\hat": "\u0302", r"\bar": "\u0304", r"\tilde": "\u0303"}
_FONTS = (r"\mathrm", r"\mathit", r"\mathbf", r"\mathcal")
COMMANDS = (*_SYMBOLS, *_ACCENTS, *_FONTS, r"\sqrt", r"\frac")
_SCRIPTS = {
    "^": ("sup", dict(zip("0123456789+−()′∗*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾′**", strict=True))),
    "_": ("sub", dict(zip("0123456789+−()", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎", strict=True))),
}
DEEPEST = 4  # Matplotlib's parser recurses


@dataclass(frozen=True)
class Formula:
    tex: str  # without dollar signs; the same for LaTeX and Matplotlib
    plain: str
    html: str


def read_formula(source: str) -> Formula:
    """What stood between two dollar signs, or a UserError that says what is wrong with it."""
    tokens = re.findall(r"\\[A-Za-z]+|\\.|\S", source)[::-1]
    formula = _sequence(tokens, 0, "")
    if tokens:
        raise UserError("a } has no { before it.")
    if not formula.plain.strip():
        raise UserError(r"there is nothing between two dollar signs. Write \$ for a dollar.")
    return formula


def _sequence(tokens: list[str], depth: int, font: str) -> Formula:
    parts: list[Formula] = []
    scripts = ""  # those that the last atom has
    while tokens and tokens[-1] != "}":
        if tokens[-1] == "'":
            tokens[-1:] = [r"\prime", "^"]
        if (mark := tokens[-1]) not in _SCRIPTS:
            parts.append(_atom(tokens, depth, font))
            scripts = ""
            continue
        if mark in scripts:
            raise UserError(f"one symbol has {mark} twice. Use braces, as in x{mark}{{ab}}.")
        scripts += tokens.pop()
        parts.append(_script(mark, _argument(mark, tokens, depth, font)))
    return Formula(
        "".join(part.tex for part in parts),
        "".join(part.plain for part in parts),
        "".join(part.html for part in parts),
    )


def _script(mark: str, inner: Formula) -> Formula:
    tag, small = _SCRIPTS[mark]
    if set(inner.plain) <= set(small):
        plain = "".join(small[char] for char in inner.plain)
    else:
        plain = mark + _bracketed(inner.plain, inner)
    return Formula(f"{mark}{{{inner.tex}}}", plain, f"<{tag}>{inner.html}</{tag}>")


def _argument(command: str, tokens: list[str], depth: int, font: str) -> Formula:
    if tokens and tokens[-1] not in ("}", "'", r"\,", *_SCRIPTS):
        is_group = tokens[-1] == "{"
        found = _atom(tokens, depth + (not is_group), font)
        return Formula(found.tex[1:-1] if is_group else found.tex, found.plain, found.html)
    raise UserError(f"{command} needs something after it, as in {command}{{x}}.")


def _atom(tokens: list[str], depth: int, font: str) -> Formula:
    if depth > DEEPEST:
        raise UserError("its mathematics is nested too deeply.")
    token = tokens.pop()
    token = TYPED.get(token, token)
    if token == "{":
        inner = _sequence(tokens, depth + 1, font)
        if not tokens:
            raise UserError("a { has no } after it.")
        if not inner.plain.strip():
            raise UserError("a pair of braces is empty. Remove it.")
        tokens.pop()
        return Formula(f"{{{inner.tex}}}", inner.plain, inner.html)
    if token in _SYMBOLS or (len(token) == 1 and token in _CHARACTERS):
        return _symbol(token, font)
    if token in COMMANDS:
        return _command(token, tokens, depth, font)
    if token.startswith("\\") and len(token) > 1:
        close = "".join(f" Did you mean {c}?" for c in get_close_matches(token, COMMANDS, 1, 0.8))
        raise UserError(
            f"{token} is not among the commands that a label may use.{close} Those are Greek "
            rf"letters, common signs, ^, _, {', '.join([*_FONTS, *_ACCENTS])}, \sqrt and \frac."
        )
    raise UserError(f"{token} cannot stand between dollar signs. Move it outside them.")


def _symbol(token: str, font: str) -> Formula:
    sign = _SYMBOLS.get(token, token).replace("-", "−")
    if font == r"\mathcal" and token not in string.ascii_uppercase:
        raise UserError(r"\mathcal takes capital letters only.")
    shown = html.escape(f" {sign} " if sign in _RELATIONS else sign)
    if token in string.ascii_letters and font in ("", r"\mathit", r"\mathcal"):
        shown = f"<i>{shown}</i>"
    # Matplotlib knows only the longer names, and a space ends a command's name.
    tex = {r"\le": r"\leq", r"\ge": r"\geq"}.get(token, token)
    tex += " " * (len(token) > 2)
    return Formula(tex, f" {sign} " if sign in _RELATIONS else sign, shown)


def _command(name: str, tokens: list[str], depth: int, font: str) -> Formula:
    inner = _argument(name, tokens, depth, name if name in _FONTS else font)
    tex = f"{name}{{{inner.tex}}}"
    if name in _FONTS:
        shown = f"<b>{inner.html}</b>" if name == r"\mathbf" else inner.html
        return Formula(tex, inner.plain, shown)
    if name in _ACCENTS:
        accented = inner.plain + _ACCENTS[name]
        return Formula(tex, accented, html.escape(accented))
    plain, shown = _bracketed(inner.plain, inner), _bracketed(inner.html, inner)
    if name == r"\sqrt":
        return Formula(tex, f"√{plain}", f"√{shown}")
    below = _argument(name, tokens, depth, font)
    return Formula(
        f"{tex}{{{below.tex}}}",
        f"{plain}/{_bracketed(below.plain, below)}",
        f"{shown}/{_bracketed(below.html, below)}",
    )


def _bracketed(text: str, formula: Formula) -> str:
    return text if len(formula.plain) == 1 or formula.plain.isalnum() else f"({text})"

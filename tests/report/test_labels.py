import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import Environment
from matplotlib.mathtext import MathTextParser

from tests.made_up_results import made_up_results
from twinplane.errors import UserError
from twinplane.report.escape import latex, markdown
from twinplane.report.figures.lettering import mathtext
from twinplane.report.labels import Labels, as_html, as_plain, broken, read_label
from twinplane.report.mathematics import COMMANDS

# Each command with arguments that suit it; one that takes fewer leaves the rest beside it.
EVERY_COMMAND = [f"$x{command}{{A}}{{B}}$" for command in COMMANDS]


def test_a_label_is_written_for_each_medium():
    label = read_label(r"$\ell_1$-SVM & <b>, \$5 ($C = 2^{-3}$)")
    assert as_plain(label) == "ℓ₁-SVM & <b>, $5 (C = 2⁻³)"
    assert as_html(label) == "ℓ<sub>1</sub>-SVM &amp; &lt;b&gt;, $5 (<i>C</i> = 2<sup>−3</sup>)"
    assert latex(label) == r"$\ell _{1}$-SVM \& \textless{}b\textgreater{}, \$5 ($C=2^{-3}$)"
    assert markdown(label) == r"ℓ<sub>1</sub>-SVM \& \<b\>, \$5 (<i>C</i> = 2<sup>−3</sup>)"
    assert mathtext(label) == r"$\ell _{1}$-SVM & <b>, \$5 ($C=2^{-3}$)"


def test_text_joined_to_a_label_stays_text_and_the_label_keeps_its_formula():
    joined = "$a_b$ <i> " + read_label("$x^2$") + " $"
    assert latex(joined) == r"\$a\_b\$ \textless{}i\textgreater{} $x^{2}$ \$"
    page = Environment(autoescape=True).from_string("{{ text }}").render(text=joined)
    assert page == "$a_b$ &lt;i&gt; <i>x</i><sup>2</sup> $"


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (r"$\input{x}$", r"\input is not among"),
        (r"$\sigm$", r"Did you mean \sigma?"),
        (r"$a\\b$", "is not among"),
        ("$^^5cinput$", "needs something after it"),
        ("$a & b$", "Move it outside"),
        ("$5 a row", "has no partner"),
        ("$$x$$", "nothing between"),
        ("$x^{2$", "has no }"),
        ("$x}$", "has no {"),
        ("$x_a_b$", "twice"),
        (r"$\frac{1}$", "needs something after it"),
        (r"$\mathcal{a}$", "capital letters"),
        ("$" + "{" * 30 + "x" + "}" * 30 + "$", "too deeply"),
        ("$\nu$", "single quotes"),
        (" ", "blank"),
    ],
)
def test_a_bad_label_is_refused_with_advice(source, advice):
    with pytest.raises(UserError) as raised:
        read_label(source)
    assert advice in str(raised.value)


def test_a_command_outside_dollar_signs_is_text():
    assert latex(read_label(r"\input{x}")) == r"\textbackslash{}input\{x\}"


def test_matplotlib_knows_every_command():
    MathTextParser("path").parse(mathtext(read_label(" ".join(EVERY_COMMAND))))


TOKENS = [*"xA1+-=<|,.'*^_{}%σ ", r"\frac", r"\hat", r"\sqrt", r"\mathbf", r"\le", r"\log", r"\,"]


@given(st.lists(st.sampled_from(TOKENS), min_size=1, max_size=6))
def test_matplotlib_can_draw_whatever_is_accepted(tokens):
    try:
        label = read_label(f"${' '.join(tokens)}$")
    except UserError:
        return
    MathTextParser("path").parse(mathtext(label))


def test_lines_break_between_words_and_never_in_a_formula():
    lines = broken(read_label("RandomForest with $a + b + c$"), 8)
    assert list(map(latex, lines)) == ["Random", "Forest", "with", "$a+b+c$"]
    assert broken("abcdefgh", 3) == ["abc", "def", "gh"]
    assert broken("abcdefgh i", 3, longest_word=9) == ["abcdefgh", "i"]


def test_imported_labels_stay_apart_and_one_that_cannot_be_read_stays_text():
    config = made_up_results(1, ["A", "A (theirs)", "B", "$c$"])["config"]
    for entry, label in zip(config["classifiers"], ["$x$", "$x$", r"$\input{x}$"], strict=False):
        entry["display"] = label
    assert list(map(latex, Labels.of(config).classifiers.values())) == [
        "$x$ (A)",
        "$x$ (A (theirs))",
        r"\$\textbackslash{}input\{x\}\$",
        r"\$c\$",
    ]

"""However a table is saved as text, it is the same table."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.data.frames import assert_same, text, with_cell
from twinplane.data.formats.delimited import _rectangle, _split, read_delimited
from twinplane.data.options import Options
from twinplane.data.reading import read_table
from twinplane.errors import UserError


def below_header(frame, line):
    return text(frame).replace("\n", f"\n{line}\n", 1)


def formatted(frame, pattern, marks=",."):
    income = frame.income.map(pattern.format).str.translate(str.maketrans(",.", marks))
    return text(frame.assign(income=income), sep=";", decimal=marks[1])


SAVED = {
    "clean": text,
    "bom": lambda f: "\ufeff" + text(f, quoting=csv.QUOTE_ALL),
    "crlf": lambda f: text(f, lineterminator="\r\n"),
    "cr": lambda f: text(f, lineterminator="\r"),
    "tabs": lambda f: text(f, sep="\t"),
    "bars": lambda f: text(f, sep="|"),
    "aligned with spaces": lambda f: f.to_string(index=False),
    "decimal commas": lambda f: text(f, sep=";", decimal=","),
    "quoted decimal commas": lambda f: text(f, decimal=","),
    "thousands commas": lambda f: formatted(f, "{:,.2f}"),
    "thousands points": lambda f: formatted(f, "{:,.2f}", ".,"),
    "thousands spaces": lambda f: formatted(f, "{:,.2f}", "\u00a0,"),
    "dollars": lambda f: formatted(f, "${:,.2f}"),
    "units": lambda f: formatted(f, "{} EUR"),
    "compound units": lambda f: formatted(f, "{} mg/dL"),
    "long units": lambda f: formatted(f, "{:,.2f} pounds", "\u00a0,"),
    "currency codes": lambda f: formatted(f, "EUR {}"),
    "statistics": lambda f: text(f) + "Min,1,2,,0\nMax,3,4,,1\nStd. dev.,1,1,,1\n",
    "source with a comma": lambda f: text(f) + "\nSource: the ward, 2024\n",
    "row names of R": lambda f: text(f, sep=" ", index=True, index_label=False),
    "row names of R and commas": lambda f: text(f, index=True, index_label=False),
    "single quotes": lambda f: text(f, quoting=csv.QUOTE_NONNUMERIC, quotechar="'"),
    "doubled tabs": lambda f: text(f, sep="\t").replace("\tLyon", "\t\tLyon"),
    "exponents": lambda f: text(f, float_format="%.8E"),
    "separator hint": lambda f: "sep=;\n" + text(f, sep=";"),
    "title": lambda f: "Study 7, spring\n\n" + text(f),
    "padded title": lambda f: "Study 7;;;;\n;;;;\n" + text(f, sep=";", decimal=","),
    "export details": lambda f: "Rows,40\nTarget,outcome\n" + text(f),
    "group names": lambda f: "Body,Body,Life,Life,Result\n" + text(f),
    "units row": lambda f: below_header(f, "years,kg,EUR,,"),
    "empty rows": lambda f: below_header(f, "\n  \n,,,,") + ",,,,\n\n",
    "footer": lambda f: text(f) + "Total,1,2,,40\nSource: the ward\n",
    "joined files": lambda f: text(f[:9]) + text(f[9:]),
    "saved index": lambda f: text(f.set_axis([0, 1] * 20), index=True),
    "index saved twice": lambda f: text(f.reset_index(names="Unnamed: 0"), index=True),
    "spaces": lambda f: text(f).replace(",", " , "),
    "spaces around quotes": lambda f: text(f, quoting=csv.QUOTE_ALL).replace(",", " , "),
    "trailing separators": lambda f: text(f).replace("\n", ",\n"),
    "trailing separators on rows": lambda f: text(f[:0]) + text(f.assign(x=""), header=False),
    "header case": lambda f: text(f.rename(columns=str.upper)),
    "label case": lambda f: text(f).replace("sick", " Sick", 3).replace("well", "WELL.", 2),
    "decomposed accent": lambda f: text(f).replace("é", "e\u0301", 1),
}


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms(form, patients, write):
    assert_same(read_table(write(SAVED[form](patients)), "outcome"), patients)


@pytest.mark.parametrize("form", ["title", "export details", "group names", "saved index"])
def test_the_header_is_found_without_the_targets_name(form, patients, write):
    assert_same(read_table(write(SAVED[form](patients)), 5 + (form == "saved index")), patients)


@given(
    values=st.lists(st.floats(-1e9, 1e9).filter(lambda v: v % 1), min_size=6, unique=True),
    marks=st.sampled_from([",.", ";,", "\t,", "\t.", ",,"]),
)
def test_numbers_survive_exactly(values, marks, tmp_path_factory):
    frame = pd.DataFrame({"x": [0.5, *values], "outcome": np.resize(["a", "b"], len(values) + 1)})
    path = tmp_path_factory.getbasetemp() / "numbers.csv"
    frame.to_csv(path, index=False, sep=marks[0], decimal=marks[1])
    assert_same(read_table(path, "outcome"), frame)


def test_a_last_row_that_starts_like_a_footer(patients, write):
    frame = patients.assign(age=[*"ab" * 19, "a", "Max"])
    assert_same(read_table(write(frame), "outcome"), frame)


def test_an_accountants_brackets_are_a_minus(patients, write):
    frame = patients.assign(
        income=["($1,200.50)", "$30.00"] * 20, weight=["(2.5)", "4", "2.5-", "4"] * 10
    )
    table = read_table(write(frame), "outcome", keep=["income", "weight"])
    assert table.features[["income", "weight"]][:2].to_numpy().tolist() == [
        [-1200.5, -2.5],
        [30, 4],
    ]


@pytest.mark.parametrize("title", ["", "Study 7\n"])
def test_no_header(title, patients, write):
    path = write(title + text(patients, header=False))
    assert_same(read_table(path, 5, header=False), patients)
    for target in (5, "outcome", "sick"):
        with pytest.raises(UserError, match=r"looks like data.*--no-header"):
            read_table(path, target)


def test_names_that_are_numbers(patients, write):
    spectra = write(patients.set_axis([400, 410, 420, 430, "outcome"], axis=1))
    assert_same(read_table(spectra, "outcome"), patients)
    assert_same(read_table(spectra, 5, skip_rows=0), patients)
    assert_same(read_table(write(patients.set_axis(range(5), axis=1)), 4), patients)


def test_a_table_of_words_only(write):
    frame = pd.DataFrame({"a": list("xyyx") * 3, "b": list("pqr") * 4, "outcome": list("st") * 6})
    for target in ("outcome", 3):
        assert_same(read_table(write("A title\n" + text(frame)), target), frame)
    with pytest.raises(UserError, match="looks like data"):
        read_table(write(text(frame, header=False)), 3)


FIELDS = st.text(st.sampled_from([*'ab1,;\t§" \n', "é"]), max_size=5)


@settings(max_examples=150)
@given(
    rows=st.lists(st.lists(FIELDS, min_size=1, max_size=4), min_size=1, max_size=6),
    separator=st.sampled_from(",;§ "),
    padding=st.sampled_from(["", " "]),
)
def test_quoted_fields_are_never_edited(rows, separator, padding):
    quoted = [['"' + field.replace('"', '""') + '"' for field in row] for row in rows]
    content = "\n".join(f"{padding}{separator}{padding}".join(row) for row in quoted)
    grid = read_delimited("t", io.StringIO(content), Options(separator=separator))
    order = np.argsort(grid.numbers)
    assert grid.numbers[order].tolist() == list(range(1, len(rows) + 1))
    assert grid.widths[order].tolist() == list(map(len, rows))
    for read, written in zip(grid.texts(order), rows, strict=True):
        assert read + [""] * (len(written) - len(read)) == [field.strip() for field in written]


@pytest.mark.parametrize(
    "values", [["'90s", "'80s"], ["o'clock", "dogs'"], ['5" , wide', "'a'"], ['5" pipe', "b"]]
)
def test_quotation_marks_that_are_text(values, patients, write):
    frame = patients.assign(city=np.repeat(values, 20))
    assert_same(read_table(write(frame), "outcome"), frame)


def test_wekas_escapes(write):
    table = read_table(write("x,y\n" + "1,'it\\'s, 5\\%'\n2,b\n" * 3), "y")
    assert table.classes == ["b", "it's, 5%"]


def test_a_decimal_comma_in_every_row_is_no_row_name(write):
    rows = "".join(f"{20 + 3 * i},70,{i},{'ab'[i % 2]}\n" for i in range(8))
    with pytest.raises(UserError, match="row 2 has 4 fields"):
        read_table(write("age,weight,y\n" + rows), "y")


def test_an_empty_field_between_tabs_is_missing(patients, write):
    content = text(with_cell(patients, "weight", ""), sep="\t")
    assert read_table(write(content), "outcome").features.weight.isna().sum() == 1
    with pytest.raises(UserError, match="fields"):
        read_table(write(content.replace("\tLyon", "\t\tLyon", 1)), "outcome")


def test_a_fault_far_down_a_long_file_is_found_and_placed(write):
    rows = "1.5,abcdefghijklmnopqrstuvwxyz\n2.5,b\n" * 40_000
    with pytest.raises(UserError, match="row 80003 has a quotation mark"):
        read_table(write(f'x,y\n\n{rows}3,"b\n{rows * 2}'), "y")
    with pytest.raises(UserError, match="row 80003 has 3 fields"):
        read_table(write(f"x,y\n\n{rows}3,4,b\n{rows}"), "y")


@settings(max_examples=200)
@given(
    st.lists(
        st.lists(st.sampled_from(["", " a", "é 1", "Bob's", '"b,c"']), max_size=5), min_size=1
    ),
    st.integers(2, 4),
)
def test_arrow_and_the_csv_module_split_titles_and_notes_alike(rows, width):
    text = "".join(",".join(row) + "\n" for row in [*rows, ["x"] * width, ["a note"]])
    quick, plain = _rectangle("f", [text], ",", width, 3), _split("f", text, ",", 3)
    if quick is None:
        assert '"' in text
        return
    filled = plain.filled_rows()
    assert quick.numbers.tolist() == plain.numbers.tolist()
    assert quick.filled_rows().tolist() == filled.tolist()
    assert quick.texts(filled) == plain.texts(filled)
    assert quick.widths[filled].tolist() == plain.widths[filled].tolist()

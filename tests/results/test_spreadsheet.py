import csv
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from twinplane.results.spreadsheet import original_text, write_csv


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def test_text_is_never_a_formula_and_numbers_stay_numbers(tmp_path):
    write_csv(tmp_path / "t.csv", ["=a", "b"], [["-x", -0.5], ["@y", np.float64(0.1)], ["z", None]])
    assert (tmp_path / "t.csv").read_bytes() == b"'=a,b\n'-x,-0.5\n'@y,0.1\nz,\n"


def test_only_a_file_for_excel_gets_a_byte_order_mark(tmp_path):
    write_csv(tmp_path / "t.csv", ["ν-SVM"], [])
    assert (tmp_path / "t.csv").read_bytes() == "ν-SVM\n".encode()
    write_csv(tmp_path / "t.csv", ["ν-SVM"], [], for_excel=True)
    assert (tmp_path / "t.csv").read_bytes() == "\ufeffν-SVM\n".encode()


@given(st.text("=+-@' \t\r\n\",aν1"))
def test_any_text_reads_back(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    write_csv(path, ["name", "score"], [[text, 1]])
    [_, (cell, _)] = read(path)
    assert not cell.lstrip(" ").startswith(tuple("=+-@\t\r"))
    assert original_text(cell) == re.sub("\r\n?", "\n", text)


def test_a_failure_keeps_the_old_file(tmp_path):
    write_csv(tmp_path / "t.csv", ["old"], [])
    with pytest.raises(UnicodeError):
        write_csv(tmp_path / "t.csv", ["new"], [["\ud800"]])
    assert [read(path) for path in tmp_path.iterdir()] == [[["old"]]]

import re
from collections import Counter

from tests.report.printed_studies import exhibits
from twinplane.report.tables.table import ReportTable, to_latex, to_markdown, words, write_table


def table_of(rows, columns, **fields):
    body = [[words(f"row{i}"), *(words(f"v{i}.{j}") for j in range(columns))] for i in range(rows)]
    header = ["Dataset", *(f"c{j}" for j in range(columns))]
    return ReportTable("t", "A caption.", header, body, **fields)


def environments(table):
    return re.findall(r"\\begin\{(table\*?)\}", to_latex(table))


def test_a_table_spans_both_columns_only_if_it_must():
    assert environments(table_of(5, 3)) == ["table"]
    assert environments(table_of(5, 12)) == ["table*"]


def test_a_split_table_has_each_value_once_and_one_caption():
    table = table_of(80, 30)
    text = to_latex(table)
    values = Counter(entry.text for row in table.rows for entry in row[1:])
    assert Counter(re.findall(r"v\d+\.\d+", text)) == values
    assert text.count(r"\caption") == 1
    assert text.count("continued") == len(environments(table)) - 1 > 0


def test_one_long_row_becomes_a_column():
    text = to_latex(table_of(1, 20, across="Classifier"))
    assert "Classifier & row0 \\\\\n\\midrule\nc0 & v0.0 \\\\\nc1 & v0.1" in text


def test_score_tables_show_labels_and_no_times_while_their_csv_has_names_and_times(tmp_path):
    tables, _ = exhibits("one table")
    for table in (tables["summary"], tables["scores-01-clean"]):
        assert not any(entry.note for row in table.rows for entry in row)
        assert r"$\ell _{1}$-NPSVM" in to_latex(table)
        assert "ℓ<sub>1</sub>-NPSVM" in to_markdown(table)
        assert "fit_seconds" in write_table(table, tmp_path)[-1].read_text("utf-8")
    for table in tables.values():
        text = write_table(table, tmp_path)[-1].read_text("utf-8")
        assert not re.search("NPSVM|Gaussian", text), table.name

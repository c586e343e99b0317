"""A report's tables and figures in a real paper."""

import re
import subprocess

import pytest

from tests.report.printed_studies import STUDIES, exhibits
from tests.report.test_labels import EVERY_COMMAND
from twinplane.report.figures.plot import write_plot
from twinplane.report.labels import read_label
from twinplane.report.tables.table import ReportTable, to_latex, words

pytestmark = pytest.mark.rendering

# With scaling turned off, a table that is too wide shows as an overfull box.
TWO_COLUMNS = r"\documentclass[twocolumn]{article}", r"\renewcommand{\resizebox}[3]{#3}"
ONE_COLUMN = r"\documentclass[12pt]{article}", ""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, errors="replace", timeout=300)
    assert done.returncode == 0, done.stdout[-3000:]
    return done.stdout


def complaints(tables, paper, folder):
    start, change = paper
    lines = [start, r"\usepackage{booktabs,graphicx}", change, r"\begin{document}"]
    lines += [to_latex(table) + r"\clearpage" for table in tables]
    (folder / "main.tex").write_text("\n".join([*lines, r"\end{document}"]), "utf-8")
    options = ("-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "-draftmode")
    log = run("pdflatex", *options, "main", cwd=folder)
    return re.findall(r".*(?:Overfull|too large).*", log)


@pytest.mark.parametrize("paper", [TWO_COLUMNS, ONE_COLUMN], ids=["two columns", "one column"])
@pytest.mark.parametrize("study", STUDIES)
def test_every_table_fits_the_page(study, paper, tmp_path):
    tables, _ = exhibits(study)
    assert complaints(tables.values(), paper, tmp_path) == []


def test_every_command_of_a_label_compiles_in_a_bold_cell_and_in_a_caption(tmp_path):
    rows = [[words(read_label(source), bold=True)] for source in EVERY_COMMAND]
    table = ReportTable("t", read_label(" ".join(EVERY_COMMAND)), ["Label"], rows)
    assert complaints([table], TWO_COLUMNS, tmp_path) == []


def test_a_figure_is_a_column_wide_and_embeds_its_fonts_as_truetype(tmp_path):
    pdf, _ = write_plot(exhibits("one table")[1]["noise"], tmp_path)
    assert re.search(r"Page size: +237.6 x", run("pdfinfo", pdf, cwd=tmp_path))
    fonts = run("pdffonts", pdf, cwd=tmp_path).splitlines()[2:]
    assert fonts
    assert all(re.search(r"CID TrueType +Identity-H +yes", font) for font in fonts)
    assert "-NPSVM" in run("pdftotext", pdf, "-", cwd=tmp_path)

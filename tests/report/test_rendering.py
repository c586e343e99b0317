"""The report's files in a real TeX. The page is tried in a browser in page/."""

import shutil
import subprocess

import pytest

from tests.made_up_results import AWKWARD_NAMES, made_up_results
from tests.report.conftest import report_in

pytestmark = pytest.mark.rendering


@pytest.fixture(scope="module", params=["awkward", "2 by 1", "15 by 50"])
def folder(request, tmp_path_factory):
    if request.param == "awkward":
        return request.getfixturevalue("awkward")[0]
    results = made_up_results(1, 2)
    if request.param == "15 by 50":
        names = ["RNPSVM", "RPTSVM", *(f"Classifier-{i}" for i in range(13))]
        datasets = ["pima", "bupa", *(f"dataset {i}" for i in range(48))]
        results = made_up_results(datasets, names, published="rnpsvm-2019")
    written = tmp_path_factory.mktemp("report")
    report_in(written, results)
    return written


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, errors="replace", timeout=300)
    assert done.returncode == 0, done.stdout[-3000:]
    return done.stdout


def test_everything_compiles_with_pdflatex_and_fits_the_page(folder, tmp_path):
    paper = shutil.copytree(folder, tmp_path / "paper")
    lines = [
        r"\documentclass{article}\usepackage[margin=2cm]{geometry}\usepackage{booktabs,graphicx}",
        r"\begin{document}\sloppy\input{methods}",
        *(
            rf"\input{{tables/{path.name}}}\clearpage"
            for path in sorted(paper.glob("tables/*.tex"))
        ),
        *(
            rf"\noindent\includegraphics[width=.7\linewidth]{{figures/{path.name}}}\par"
            for path in sorted(paper.glob("figures/*.pdf"))
        ),
        r"\bibliographystyle{plain}\bibliography{references}\end{document}",
    ]
    (paper / "main.tex").write_text("\n".join(lines))
    latex = ("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "main")
    run(*latex, cwd=paper)
    assert "Warning" not in run("bibtex", "main", cwd=paper)
    run(*latex, cwd=paper)
    log = run(*latex, cwd=paper)
    for complaint in ("undefined", "multiply", "Overfull", "Float too large"):
        assert complaint not in log
    if folder.name == "study":
        text = run("pdftotext", "main.pdf", "-", cwd=paper)
        assert all(name in text for name in ("$5 vs $10", "<b>x</b>", "=1+1", "../x", "b&c%"))


def test_figures_show_names_as_they_were_typed(awkward):
    for figure in ("noise.pdf", "critical-difference-overall.pdf"):
        text = run("pdftotext", figure, "-", cwd=awkward[0] / "figures")
        assert [name for name in AWKWARD_NAMES if name not in text] == []

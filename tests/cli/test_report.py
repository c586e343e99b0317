import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from tests.made_up_results import made_up_results
from twinplane.cli import main
from twinplane.pipeline.locations import HOME, PACKAGE_FOLDER, PUBLISHED
from twinplane.pipeline.stored_study import load_stored
from twinplane.results.storage import load_results, load_statistics, save_results, save_statistics

MINE = Path("results/mine")


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    results = made_up_results(1, 1)
    del results["format_version"]
    save_results(MINE, results)
    return lambda *words: (main(["report", *map(str, words)]), "".join(capsys.readouterr()))


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_shipped_study_gives_all_its_files_and_stays_as_it_is(report):
    shipped, out = HOME / PUBLISHED / "xor", Path("xor-report")
    before, results = contents(shipped), load_results(shipped)
    code, said = report("xor")
    assert code == 0 and "xor-report/report.html" in said
    for name in ("report.html", "methods.tex", "tables/leaderboard.tex", "figures/noise.pdf"):
        assert (out / name).stat().st_size
    scores = pd.read_csv(out / "scores.csv")
    stored = [cell["scores"]["accuracy"] for cell in results["cells"]]
    assert list(scores.accuracy) == pytest.approx(stored, rel=1e-12)
    assert len(load_statistics(out)["settings"]) == len(results["config"]["noise"])
    origin = json.loads((out / "provenance.json").read_bytes())
    assert origin["versions"]["numpy"] and len(origin["datasets"]["xor"]["checksum"]) == 64
    assert contents(shipped) == before


def test_a_report_replaces_an_earlier_one(report):
    assert report(MINE, "--out", "new/sent")[0] == 0
    (stale := Path("new/sent/tables/gone.csv")).touch()
    assert report(MINE, "--out", "new/sent")[0] == 0
    assert not stale.exists() and Path("new/sent/report.html").is_file()


def test_stored_statistics_are_read_and_not_computed_again(report):
    _, _, computed = load_stored(MINE)
    save_statistics(MINE, marked := computed | {"metric": "mcc"})
    assert load_stored(MINE)[2]["metric"] == marked["metric"] != computed["metric"]


def test_a_projects_published_study_comes_before_a_shipped_one(report):
    shutil.copytree(MINE, own := Path(PUBLISHED, "xor"))
    assert load_stored("xor")[0] == own


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["benchmrk"], "no such published study or folder. Did you mean 'benchmark'?"),
        (["mine"], "such as results/mine"),
        (["paper-draft"], "has no results.json"),
        (["broken"], "results.json.gz is damaged"),
        ([MINE, "--out", MINE], "among the files of the study"),
        ([MINE, "--out", MINE / "tables"], "among the files of the study"),
        ([MINE, "--out", PACKAGE_FOLDER / "new"], "inside twinplane's own package"),
        ([MINE, "--out", "paper-draft"], "figures is not from an earlier report"),
        ([MINE, "--out", "paper-draft/figures/mine.pdf"], "is in the way"),
    ],
)
def test_a_refusal_names_the_cure_and_writes_nothing(report, words, message):
    for file in map(Path, ("paper-draft/figures/mine.pdf", "broken/results.json.gz")):
        file.parent.mkdir(parents=True)
        file.write_text("not ours")
    before = contents(Path())
    code, said = report(*words)
    assert code == 1 and message in said
    assert contents(Path()) == before

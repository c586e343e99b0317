"""No command replaces an input or a study's file."""

from pathlib import Path

import pytest

from twinplane.cli import main
from twinplane.cli.outputs import check_output
from twinplane.errors import UserError

RANKING = "dataset,a,b,c\n" + "".join(f"d{i},0.9,0.8{i},0.7\n" for i in range(6))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("results/mine/.keys").mkdir(parents=True)
    for name in ("ranking.csv", "table.csv", "results/mine/scores.csv"):
        Path(name).write_text(RANKING)
    Path("config.yaml").write_text("datasets: [{name: t, path: table.csv}]\n")
    Path("link.csv").symlink_to("results/mine/scores.csv")


def test_rank_keeps_its_input(capsys):
    assert main(["rank", "ranking.csv", "--out", "."]) == 1
    assert "would be overwritten" in capsys.readouterr().err
    assert Path("ranking.csv").read_text() == RANKING
    assert main(["rank", "ranking.csv", "--out", "elsewhere"]) == 0


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("new/../ranking.csv", "is the input"),
        ("table.csv", "config.yaml names"),
        ("results/mine/scores.csv", "among the files of the study"),
        ("results/mine/tables/new.csv", "among the files of the study"),
        ("link.csv", "among the files of the study"),
        ("results", "a folder"),
        ("table.csv/new.csv", "in the way"),
    ],
)
def test_what_is_refused(out, message):
    with pytest.raises(UserError, match=message):
        check_output(Path(out), {Path("ranking.csv"): "the input"})

"""A project as the release at commit 3d31450 left it, with its own noise function and model."""

import json
import shutil
from pathlib import Path

import pytest

from tests.pipeline.project import Project
from twinplane.cli import main
from twinplane.data.table import Table
from twinplane.evaluation.split import Split
from twinplane.report.build import write_report
from twinplane.results.storage import load_cell, load_results, load_statistics
from twinplane.stats.study import analyse_study


@pytest.fixture
def project(tmp_path):
    """With the changelog's upgrade step taken."""
    folder = shutil.copytree(Path(__file__).with_name("project"), tmp_path / "project")
    model = folder / "band.py"
    model.write_text(model.read_text("utf-8").replace("_problems", "hinge_problems"), "utf-8")
    return Project(folder)


def test_it_runs_and_gets_the_stored_scores(project):
    stored = project.scores("frozen")
    assert "0 cached, 24 to run" in project.snakemake()
    assert len(stored) == 24
    assert_holds(now := project.scores("frozen"), stored)
    assert [column for column in now[0] if column in stored[0]] == list(stored[0])  # in order


def test_prune_keeps_the_cells_of_its_results(project):
    cells = project.cells()
    assert "Removed 0 cells" in project.prune()
    assert len(cells) == 24 and project.cells() == cells


def test_its_results_open_whole_and_give_a_report(project):
    folder = project.folder / "results/frozen"
    stored, results = json.loads((folder / "results.json").read_bytes()), load_results(folder)
    assert stored.pop("format_version") == 1
    assert_holds(results, stored)
    stored, statistics = project.json("statistics.json", "frozen"), load_statistics(folder)
    assert stored.pop("format_version") == 1
    assert_holds(statistics, stored)
    today = analyse_study(results)["overall"]
    assert today["mean_ranks"] == statistics["overall"]["mean_ranks"]
    assert today.keys() == statistics["overall"].keys()
    assert today["pairs"][0].keys() == statistics["overall"]["pairs"][0].keys()
    assert today["majority"] == statistics["overall"]["majority"]
    write_report(results, statistics, folder)
    methods = (folder / "methods.md").read_text("utf-8")
    assert "Iman and Davenport" in methods  # as those statistics were made
    assert "each of 2 repeats, a stratified random 30%" in methods and "a 3-fold" in methods


def assert_holds(new, old):
    if isinstance(old, dict):
        for key in old:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == old


def test_its_cached_files_open(project):
    cache = project.folder / "results/cache"
    checksums = {Table.load(path).checksum() for path in cache.glob("*/table.parquet")}
    assert len(checksums) == 2
    assert {Split.load(path).checksum for path in cache.glob("*/*/*.npz")} == checksums
    assert {load_cell(path)["checksum"] for path in project.cells()} == checksums


def test_its_scores_are_ranked(project, capsys):
    assert main(["rank", str(project.folder / "results/frozen/scores.csv")]) == 0
    assert capsys.readouterr().out.count("Ranking (") == 2

"""A published study, rerun by a stranger in an empty folder."""

import os
import re
import shutil
import subprocess
from importlib import metadata
from pathlib import Path

import pytest
import yaml

from tests.api.cells import CENTROID, run_cell
from tests.evaluation.scripts.samples import (
    BY_SIGN,
    NEEDS,
    install,
    second_environment,
    site_packages,
    source,
    write,
)
from tests.pipeline.project import ROOT, SCORES, Project, patients, read_scores
from tests.warm import warm_python
from twinplane.api.objects import plain_config
from twinplane.errors import UserError
from twinplane.pipeline.stages import publish
from twinplane.pipeline.stages.bundle import places
from twinplane.pipeline.stages.bundle.contents import Bundle, UserFile
from twinplane.pipeline.stages.bundle.requirements import requirements_of

PUBLISHED = "results/published/tiny"
METHOD = """
import importlib, sys
from pathlib import Path
from sklearn.neighbors import KNeighborsClassifier

sys.path.append("../shared")

class Mine(KNeighborsClassifier):
    def __init__(self, offset=None):
        super().__init__()
        self.offset = offset

    def fit(self, X, y):
        import from_next_door, on_the_path
        if len(X) > 10**6:
            import for_large_tables
        self.n_neighbors = importlib.import_module("plug" + "ins.size").K
        self.n_neighbors += int(Path(self.offset).read_text()) + int(Path("k.txt").read_text())
        return super().fit(X, y)
"""
NOISE = "def stuck(data, dose):\n    data.X_train[dose.rows, 0] = 3\n"
CODE = {
    *("method.py", "for_large_tables.py", "plugins/__init__.py", "plugins/size.py"),
    *("my_noise.py", "from_next_door.py", "on_the_path.py"),
    *("outside/rivals/rival.py", "outside/rivals/lib/cut.py"),
}
DATA = {
    "data/ward 1.csv": "a project/tables/ward 1.csv",
    "data/train.csv": "elsewhere/train.csv",
    "data/test.csv": "elsewhere/test.csv",
    "k.txt": "a project/k.txt",
    "outside/elsewhere/offset.txt": "elsewhere/offset.txt",
}


def files_in(folder):
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def check_sums(folder):
    command = ["sha256sum", "-c", "data.sha256"]
    return subprocess.run(command, cwd=folder, capture_output=True).returncode == 0


def twinplane_run(folder):
    return subprocess.run(
        [warm_python(), "-P", "-m", "twinplane", "run", SCORES, "--cores", "2"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT / "src")},
        capture_output=True,
        text=True,
    )


def assert_reruns(folder):
    run = twinplane_run(folder)
    assert run.returncode == 0, run.stderr
    scores = read_scores(folder / SCORES)
    assert scores == read_scores(folder / "scores.csv")
    assert {row["status"] for row in scores} == {"ok"}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """Bundles without and with data. The author's folder has then moved, as if it were far away."""
    top = tmp_path_factory.mktemp("bundles")
    home = top / "author"
    project = Project(home / "a project")
    for name, text in {
        "method.py": METHOD,
        "for_large_tables.py": "",
        "plugins/__init__.py": "",
        "plugins/size.py": "K = 1",
        "plugins/unused.py": "",
        "my_noise.py": NOISE,
        "k.txt": "2",
        "private.py": "",
        "README.md": "My own notes",
        "tables/ward 1.csv": patients(),
        "../shared/from_next_door.py": "",
        "../path/on_the_path.py": "import openpyxl",
        "../elsewhere/train.csv": patients(1),
        "../elsewhere/test.csv": patients(2),
        "../elsewhere/offset.txt": "4",
        "../rivals/rival.py": source("py", "from lib.cut import CUT", "return X_test[:, 0] > CUT"),
        "../rivals/lib/cut.py": "import psutil\nCUT = 0.5",
    }.items():
        project.write(name, text)
    project.environment["PYTHONPATH"] = f"{ROOT / 'src'}{os.pathsep}{home / 'path'}"
    offset = str(home / "elsewhere/offset.txt")
    split = {"path": "../elsewhere/train.csv", "test_path": str(home / "elsewhere/test.csv")}
    mine = {"estimator": "method.Mine", "params": {"offset": offset}, "files": ["k.*", offset]}
    project.configure(
        datasets=[
            "bupa",
            {"path": "tables/*.csv", "target": "outcome"},
            {"name": "split", **split, "target": "outcome"},
        ],
        classifiers=[
            {"name": "Mine", **mine},
            {"name": "Rival", "script": "../rivals/rival.py", "files": ["../rivals/lib"]},
            "Majority",
        ],
        noise=[{"kind": "my_noise.stuck", "ratio": 0.3}],
        repeats=1,
    )
    project.publish(publish_data=True, repeats=2)
    shutil.copytree(project.folder / PUBLISHED, top / "with data")
    project.snakemake("publish", "--config", "repeats=2")
    shutil.copytree(project.folder / PUBLISHED, top / "without data")
    home.rename(top / "far away")
    return top


def test_a_bundle_with_its_data_gives_the_same_scores(published, tmp_path):
    folder = shutil.copytree(published / "with data", tmp_path / "referee")
    assert check_sums(folder)
    assert_reruns(folder)


def test_a_bundle_without_data_says_what_to_put_where(published, tmp_path):
    folder = shutil.copytree(published / "without data", tmp_path / "referee")
    assert not check_sums(folder)
    run = twinplane_run(folder)
    assert run.returncode and "ward 1.csv" in run.stderr and "Traceback" not in run.stderr
    wanted = re.findall(r"^- `(.*)`, for ", (folder / "README.md").read_text(), re.MULTILINE)
    assert set(wanted) == set(DATA)
    for name in wanted:
        write(folder / name, (published / "far away" / DATA[name]).read_bytes())
    assert check_sums(folder)
    assert_reruns(folder)


def test_it_holds_the_users_code_and_nothing_else_of_theirs(published):
    without, with_data = (set(files_in(published / each)) for each in ("without data", "with data"))
    assert with_data - without == set(DATA)
    results = set(files_in(published / "far away/a project/results/tiny"))
    assert without - results == CODE | {
        "README.md",
        "config.yaml",
        "requirements.txt",
        "data.sha256",
        "results.json.gz",
    }
    assert "report.html" in without


def test_its_config_names_every_key_and_no_place_outside(published):
    text = (published / "without data/config.yaml").read_text()
    keys = set(yaml.safe_load((ROOT / "config.yaml").read_text()))
    assert set(yaml.safe_load(text)) == keys - {"import_from"}
    assert yaml.safe_load(text)["repeats"] == 2
    for each in (text, (published / "without data/README.md").read_text()):
        assert str(published) not in each and "../" not in each


def test_its_requirements_pin_all_that_is_needed_and_no_more(published):
    lines = (published / "without data/requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines)
    assert all(metadata.version(name) == version for name, version in pins.items())
    assert {"snakemake", "llvmlite", "pygments", "openpyxl", "et-xmlfile", "psutil"} <= set(pins)
    assert not {"twinplane", "mypy", "ruff"} & set(pins)
    readme = (published / "without data/README.md").read_text()
    assert f"twinplane {metadata.version('twinplane')}" in readme


@NEEDS["m"]
def test_interpreters_are_named_by_version_and_not_by_place(project, tmp_path):
    project.write("m/rival.m", source("m", "labels = beside(X_test);"))
    project.write("m/beside.m", "function y = beside(X)\ny = X(:, 2) > 0;\nend\n")
    project.write("rival.py", source("py", "import theirs", BY_SIGN["py"]))
    python = second_environment(tmp_path / "env")
    install(site_packages(tmp_path / "env"), "theirs", "1.5")
    octave = {"script": "m/rival.m", "interpreter": shutil.which("octave"), "files": "m/*.m"}
    classifiers = [
        {"name": "M", **octave},
        {"name": "P", "script": "rival.py", "interpreter": python},
    ]
    (tmp_path / "unused mirror").mkdir()
    project.configure(classifiers=classifiers, mirror=str(tmp_path / "unused mirror"), repeats=1)
    project.publish()

    folder = shutil.copytree(project.folder / PUBLISHED, tmp_path / "referee")
    readme = (folder / "README.md").read_text()
    assert re.search(r"^\| M \| Octave \d+\.\d+", readme, re.MULTILINE)
    assert not re.search(r"[ :]/", (folder / "config.yaml").read_text())
    assert not (folder / "data.sha256").exists()
    [environment] = re.findall(r"^python3\.\d+ -m venv (.*)$", readme, re.MULTILINE)
    [file] = re.findall(rf"^{environment}/bin/python -m pip .* (\S+)$", readme, re.MULTILINE)
    assert (folder / file).read_text() == f"numpy=={metadata.version('numpy')}\ntheirs==1.5\n"
    second_environment(folder / environment)
    install(site_packages(folder / environment), "theirs", "1.5")
    assert_reruns(folder)


def test_of_a_mirror_only_the_files_that_were_read_are_published(project, tmp_path, reference_data):
    mirror = str(reference_data / "uci-originals")
    project.configure(datasets=["credit", "bupa"], mirror=mirror, publish_data=True, repeats=1)
    project.publish()
    folder = shutil.copytree(project.folder / PUBLISHED, tmp_path / "referee")
    assert set(files_in(folder / "mirror")) == {"crx.data"} and check_sums(folder)
    assert yaml.safe_load((folder / "config.yaml").read_text())["mirror"] == "mirror"


def test_a_refusal_leaves_the_previous_bundle(project, tmp_path):
    project.write("rival.py", source("py", BY_SIGN["py"]))
    project.write("readme.md", "Mine")
    previous = project.folder / PUBLISHED
    write(previous / "weights.txt", "1")
    write(tmp_path / "weights/first.txt", "1")
    for extra, message in (
        ({"files": ["readme.md"]}, "would collide with the published README.md"),
        ({"files": [f"{PUBLISHED}/weights.txt"]}, "reads weights.txt in there"),
        ({"params": {"w": str(tmp_path / "weights")}}, "which a stranger will not have"),
    ):
        classifiers = [{"name": "Rival", "script": "rival.py", **extra}]
        project.configure(classifiers=classifiers, datasets=["bupa"], repeats=1)
        output = project.publish(succeeds=False)
        assert message in output and "Traceback" not in output
        assert files_in(previous.parent) == {"tiny/weights.txt": b"1"}


def test_a_notebooks_object_is_not_published_with_the_values_that_it_holds(project):
    given = {"datasets": ["bupa"], "classifiers": [run_cell(CENTROID)["Centroid"]()]}
    project.configure(**plain_config(given, project.folder))
    assert "Put its code in a .py file" in project.publish(succeeds=False)
    assert not (project.folder / "results/published/tiny").exists()


def test_a_publish_that_was_killed_between_its_renames_loses_nothing(tmp_path):
    write(tmp_path / ".partial-tiny/old/scores.csv", "old")
    write(tmp_path / ".partial-tiny/new/scores.csv", "new")
    with pytest.raises(OSError, match="full"), publish._replacing(tmp_path / "tiny"):
        raise OSError("The disk is full")
    assert files_in(tmp_path) == {"tiny/scores.csv": b"old"}


def test_a_linked_folder_keeps_its_other_files(tmp_path):
    write(tmp_path / "paper/main.tex", "mine")
    (tmp_path / "tiny").symlink_to(tmp_path / "paper")
    with publish._replacing(tmp_path / "tiny") as new:
        write(new / "scores.csv", "new")
    assert files_in(tmp_path / "paper") == {"main.tex": b"mine", "scores.csv": b"new"}


def test_tables_keep_their_names_and_move_out_of_the_way(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "project")
    monkeypatch.chdir(tmp_path / "project")
    bundle = Bundle()
    bundle.add_own("scores.csv", "")
    expected = {
        "data/a.csv": "data/a.csv",
        "../x/a.csv": "data-2/a.csv",
        "../y/A.csv": "data-3/A.csv",
        str(tmp_path / "x/a.csv"): "data-2/a.csv",
        str(tmp_path / "link/b.csv"): "b.csv",
        "Scores.csv": "data/Scores.csv",
        "results/c.csv": "data/c.csv",
        "back\\slash\né.csv": "back\\slash\né.csv",
    }
    assert {p: places.place_table(bundle, write(p, p), "") for p in expected} == expected
    bundle.add_own("data.sha256", bundle.checksums())
    bundle.write(tmp_path / "out", with_data=True)
    assert check_sums(tmp_path / "out")
    with pytest.raises(UserError, match=r"would both be published as b\.csv"):
        bundle.add_users("b.csv", UserFile(Path("Scores.csv"), True, ""))


def test_a_library_from_a_folder_is_not_pinned_by_its_name(tmp_path):
    needs = ["private", "Fast_Maths[gpu]", "windows; os_name == 'nt'", "unused; extra == 'all'"]
    install(tmp_path, "top", "1.0", requires=needs)
    install(tmp_path, "fast_maths", "2.1+cpu", requires=["cuda; extra == 'gpu'", "top"])
    for name in ("private", "cuda", "windows", "unused"):
        install(tmp_path, name, "3")
    for name, installer in (("private", "pip"), ("cuda", "conda")):
        write(tmp_path / f"{name}-3.dist-info/direct_url.json", '{"url": "file:///build"}')
        write(tmp_path / f"{name}-3.dist-info/INSTALLER", installer)
    found = requirements_of(["top"], [str(tmp_path)])
    assert found.text == "cuda==3\nfast-maths==2.1\ntop==1.0\n"
    assert found.from_source == {"private": "3"}

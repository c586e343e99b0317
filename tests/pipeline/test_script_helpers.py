"""What a script uses without saying so in ``files`` still decides whether its cells stand."""

import gzip
import shutil
import subprocess

import pytest

from tests.evaluation.scripts.samples import (
    NEEDS,
    cases,
    install,
    second_environment,
    site_packages,
    write,
)
from tests.pipeline.project import Project

# The script, and a helper in another folder that reads a number from a third file.
FILES = {
    "py": {
        "rival.py": "import sys\nsys.path.append('li' + 'b')\nfrom helper import cut\n\n"
        "def rival(X_train, y_train, X_test, params):\n    return X_test[:, 0] > cut()\n",
        "lib/helper.py": "def cut():\n    return float(open('cut.' + 'txt').read()) + 0\n",
    },
    "R": {
        "rival.R": "source(paste0('lib/', 'helper.R'))\n"
        "rival <- function(X_train, y_train, X_test, params) X_test[, 1] > cut()\n",
        "lib/helper.R": "cut <- function() scan(paste0('cut.', 'txt')) + 0\n",
    },
    "m": {
        "rival.m": "function labels = rival(X_train, y_train, X_test, params)\n"
        "addpath(['li' 'b']);\nlabels = X_test(:, 1) > helper();\nend\n",
        "lib/helper.m": "function cut = helper()\ncut = load('cut.txt') + 0;\nend\n",
    },
}


def with_rival(project, suffix, script):
    files = FILES[suffix] | {"cut.txt": "0\n", f"lib/unused.{suffix}": ""}
    for name, text in files.items():
        project.write(f"methods/{name}", text)
    return project.configure(
        datasets=["bupa"], repeats=1, classifiers=[{"name": "Rival", "script": script}, "Majority"]
    )


@pytest.mark.parametrize("suffix", cases("py", "R", "m"))
def test_an_edit_to_what_it_read_recomputes_it_and_no_other_edit_does(project, suffix):
    with_rival(project, suffix, f"methods/rival.{suffix}").run()
    before = project.scores()
    assert {row["status"] for row in before} == {"ok"}
    project.write(f"methods/lib/unused.{suffix}", "\n")
    assert project.fits() == 0
    project.write("methods/cut.txt", "1\n")
    assert project.causes() == ["edits to methods/cut.txt: 1 cell"]
    project.write("methods/cut.txt", "0\n")
    project.edit(f"methods/lib/helper.{suffix}", "+ 0", "+ 100")
    assert project.fits() == 1
    project.run()
    assert project.scores() != before


def test_a_file_that_it_writes_is_no_input(project):
    with_rival(project, "py", "methods/rival.py")
    project.edit(
        "methods/rival.py", "    return", "    open('log.txt', 'a').write('x')\n    return"
    )
    project.run(repeats=3)
    assert project.fits(repeats=3) == 0


def test_publishing_carries_the_helpers_and_no_path_of_the_authors(project, tmp_path):
    with_rival(project, "py", str(project.folder / "methods/rival.py"))
    project.publish(publish_data=True)
    published = project.folder / "results/published/tiny"
    assert not (published / "methods/lib/unused.py").exists()
    for file in filter(lambda file: file.is_file(), published.rglob("*")):
        content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        assert str(tmp_path).encode() not in content, file
    strangers = Project(shutil.copytree(published, tmp_path / "elsewhere"))
    strangers.run()
    assert strangers.scores() == project.scores()


def test_a_package_that_only_another_package_imports_counts(project, tmp_path):
    python, packages = second_environment(tmp_path / "other"), site_packages(tmp_path / "other")
    install(packages, "outer", "1.0", "import inner")
    install(packages, "inner", "1.0")
    with_rival(project, "py", "methods/rival.py")
    project.edit("methods/rival.py", "import sys", "import sys, outer")
    project.edit("config.yaml", "  script:", f"  interpreter: {python}\n  script:")
    project.run()
    install(packages, "inner", "2.0")
    assert project.causes() == ["inner 1.0 → 2.0: 1 cell"]


@NEEDS["R"]
def test_the_version_of_an_r_package_counts(project, tmp_path):
    def install_package(version):
        write(tmp_path / "tiny/DESCRIPTION", f"Package: tiny\nVersion: {version}\n")
        write(tmp_path / "tiny/NAMESPACE", "")
        command = ["R", "CMD", "INSTALL", "--no-docs", "-l", library, tmp_path / "tiny"]
        subprocess.run(command, check=True, capture_output=True)

    (library := tmp_path / "library").mkdir()
    project.environment["R_LIBS"] = str(library)
    install_package("1.0")
    with_rival(project, "R", "methods/rival.R")
    project.edit("methods/rival.R", "source(", "library(tiny)\nsource(")
    project.run()
    install_package("2.0")
    assert project.causes() == ["tiny 1.0 → 2.0: 1 cell"]

"""Whatever a cell really loaded counts, however it was reached."""

import shutil

import pytest

from tests.pipeline.project import Project

HEAD = "import importlib, sys\nfrom sklearn.neighbors import KNeighborsClassifier\n"


def classifier(neighbours, top=""):
    """A module whose classifier takes its one setting from this expression, as it fits."""
    return f"""{HEAD}{top}
class Mine(KNeighborsClassifier):
    def fit(self, X, y):
        self.n_neighbors = {neighbours}
        return super().fit(X, y)
"""


APPENDED = """
def setting():
    sys.path.append("lib")
    import appended
    return appended.K
"""
BY_EXEC = """
def setting():
    names = {}
    exec(open("script.py").read(), names)
    return names["K"]
"""
IN_A_CHILD = """
import subprocess
def setting():
    return int(subprocess.check_output([sys.executable, "-c", "import kid; print(kid.K)"]))
"""
GENERATED = """
import os, runpy, tempfile
def setting():
    with open(path := os.path.join(tempfile.mkdtemp(dir="."), "made.py"), "w") as file:
        file.write("K = 5")
    return runpy.run_path(path)["K"]
"""
# By classifier: its estimator, and the one file that holds its setting.
WAYS = {
    "registry": ("zoo.Mine", "zoo/plugin.py"),
    "attribute": ("farm.Mine", "farm/patch.py"),
    "dotted": ("dotted.Mine", "park/inner.py"),
    "beside a library": ("lodger.Mine", "site/lodger.py"),
    "appended": ("by_path.Mine", "lib/appended.py"),
    "computed": ("by_name.Mine", "computed.py"),
    "exec": ("by_exec.Mine", "script.py"),
    "child": ("by_child.Mine", "kid.py"),
    "listed": ("by_file.Mine", "data/k.txt"),
}
FILES = {
    "zoo/__init__.py": "from .model import Mine\nfrom . import plugin\n",
    "zoo/model.py": classifier("KNOWN['k']", "KNOWN = {}"),
    "zoo/plugin.py": "from .model import KNOWN\nKNOWN['k'] = 5\n",
    "farm/__init__.py": "from .model import Mine\nfrom . import patch\n",
    "farm/model.py": classifier("self.K"),
    "farm/patch.py": "from .model import Mine\nMine.K = 5\n",
    "dotted.py": classifier("park.inner.K", "import park.other"),
    "park/__init__.py": "from . import inner\n",
    "park/other.py": "",
    "site/lodger.py": classifier("5"),
    "site/unrelated-1.0.dist-info/RECORD": "unrelated.py,,\n",
    "by_path.py": classifier("setting()", APPENDED),
    "by_name.py": classifier("importlib.import_module('compu' + 'ted').K"),
    "by_exec.py": classifier("setting()", BY_EXEC),
    "by_child.py": classifier("setting()", IN_A_CHILD),
    "by_file.py": classifier("int(open('data/k.txt').read())"),
    "data/k.txt": "5",
    **dict.fromkeys(
        ["park/inner.py", "lib/appended.py", "computed.py", "script.py", "kid.py"], "K = 5\n"
    ),
    "by_library.py": classifier("importlib.import_module('boost' + 'er').K"),
    "site/booster.py": "K = 5\n",
    "site/booster-4.6.dist-info/METADATA": "Name: booster\nVersion: 4.6\n",
    "generating.py": classifier("setting()", GENERATED),
    "noisy.py": "import importlib\ndef shift(data, dose):\n"
    "    data.X_train[dose.rows] += importlib.import_module('dis' + 'tance').FAR\n",
    "distance.py": "FAR = 5\n",
}
CLASSIFIERS = [
    *(
        {"name": name, "estimator": estimator, "files": ["data/*.txt"] * (name == "listed")}
        for name, (estimator, _) in WAYS.items()
    ),
    {"name": "library", "estimator": "by_library.Mine"},
    {"name": "generating", "estimator": "generating.Mine"},
    "Majority",
]


def project_in(folder):
    return Project(folder, environment={"PYTHONPATH": f"{Project.home / 'src'}:{folder / 'site'}"})


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = project_in(tmp_path_factory.mktemp("finished"))
    for name, text in FILES.items():
        project.write(name, text)
    noise = [{"kind": "noisy.shift", "ratio": 0.3}]
    project.configure(datasets=["bupa"], repeats=1, classifiers=CLASSIFIERS, noise=noise).run()
    assert {row["status"] for row in project.scores()} == {"ok"}
    return project


@pytest.fixture
def project(finished, tmp_path):
    """A copy in another place, which must look at its own files."""
    return project_in(shutil.copytree(finished.folder, tmp_path / "copy"))


def accuracies(project):
    return {row["classifier"]: row["accuracy"] for row in project.scores()}


def test_an_edit_recomputes_its_classifier_and_undoing_it_finds_the_old_cell(project):
    before = accuracies(project)
    for _, file in WAYS.values():
        project.edit(file, "5", "41")
    assert sorted(project.causes()) == [
        "changes to data/k.txt: 1 cell",
        "edits to computed.py: 1 cell",
        "edits to farm/patch.py: 1 cell",
        "edits to kid.py: 1 cell",
        "edits to lib/appended.py: 1 cell",
        "edits to lodger: 1 cell",
        "edits to park/inner.py: 1 cell",
        "edits to script.py: 1 cell",
        "edits to zoo/plugin.py: 1 cell",
    ]
    assert "3 cached, 9 to run" in project.run()
    assert {name for name, now in accuracies(project).items() if now != before[name]} == set(WAYS)
    assert project.fits() == 0

    for _, file in WAYS.values():
        project.edit(file, "41", "5")
    assert "12 cached, 0 to run" in project.run()
    assert accuracies(project) == before


def test_prune_keeps_the_way_to_the_cells_of_an_edit(project):
    project.edit("computed.py", "5", "41")
    project.run()
    assert "Removed 1 cells" in project.prune()
    assert project.fits() == 0
    project.edit("computed.py", "41", "5")
    assert project.fits() == 1


def test_comments_and_files_that_a_cell_wrote_do_not_count(project):
    for name, text in FILES.items():
        if name.endswith(".py"):
            project.write(name, f"# A comment.\n{text}")
    for made in project.folder.glob("*/made.py"):
        made.unlink()
    assert project.fits() == 0


def test_a_library_loaded_by_a_computed_name_counts_by_its_version(project):
    project.edit("site/booster-4.6.dist-info/METADATA", "4.6", "4.7")
    assert project.causes() == ["booster 4.6 → 4.7: 1 cell"]


def test_what_a_noise_function_loaded_counts_even_if_its_output_is_gone(project):
    shutil.rmtree(*project.folder.glob("results/cache/*/noisy"))
    project.edit("distance.py", "5", "41")
    assert project.causes() == ["edits to distance.py: 12 cells"]


def test_mending_a_module_that_crashed_a_cell_computes_it_again(project):
    project.write("computed.py", "import os\nos.abort()\n")
    project.run()
    assert accuracies(project)["computed"] == ""
    project.write("computed.py", "K = 41\n")
    assert "11 cached, 1 to run" in project.run()
    assert accuracies(project)["computed"]


def test_a_listed_file_that_is_not_there_is_named(project):
    (project.folder / "data/k.txt").unlink()
    assert "'data/*.txt' in `files` matches no file" in project.run(succeeds=False)

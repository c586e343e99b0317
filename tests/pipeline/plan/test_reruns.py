"""Which fits a change recomputes. Edits to twinplane are made in a copy of its source."""

import json
import os
import shutil
from importlib import metadata

import pytest

from tests.pipeline.project import SCORES, TINY, Project, copy_home, patients
from twinplane.files import write_text

MINE = """
from sklearn.neighbors import KNeighborsClassifier
from helper import NEIGHBOURS

def make():
    return KNeighborsClassifier(NEIGHBOURS)
"""
TABLE = {"name": "patients", "path": "patients.csv", "target": "outcome"}
RNPSVM = {"name": "RNPSVM", "grid": {"nu": [1, 2], "eta": [0.5]}}
OTHERS = [
    {"name": "RPTSVM", "grid": {}},
    {"name": "TBSVM", "grid": {}},
    {"name": "mine", "estimator": "mine.make"},
    "Majority",
]
STUDY = TINY | {
    "datasets": ["bupa", TABLE],
    "classifiers": [RNPSVM, *OTHERS],
    "noise": [{"kind": "gaussian", "ratio": [0, 0.2]}],
    "repeats": 1,
}
PER_CLASSIFIER, EVERY = 4, 20
LATER = {"aggregate": 1, "statistics": 1, "report": 1}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("finished"), is_cold=True).configure(**STUDY)
    project.write("patients.csv", patients())
    project.write("mine.py", MINE)
    project.write("helper.py", "NEIGHBOURS = 5\n")
    project.snakemake()
    return project.folder


@pytest.fixture(scope="module")
def home(finished, tmp_path_factory):
    """Copied after the run, and so with the solvers that it compiled."""
    return copy_home(tmp_path_factory.mktemp("home"))


@pytest.fixture
def project(finished, tmp_path):
    return Project(shutil.copytree(finished, tmp_path / "work"))


@pytest.fixture
def own_source(project, home, tmp_path):
    project.home = shutil.copytree(home, tmp_path / "home", copy_function=os.link)


def source(project, name):
    return project.home / "src/twinplane" / name


def append(path, text="\nEDITED = True\n"):
    write_text(path, path.read_text("utf-8") + text)  # a new file, since the old one is a link


@pytest.mark.usefixtures("own_source")
def test_nothing_that_leaves_the_results_alone_recomputes_them(project):
    assert project.jobs() == {}
    for file in [*project.home.rglob("*.py"), *project.folder.glob("*.py")]:
        text = file.read_text("utf-8").replace('"""', '"""Reworded. ', 1)
        write_text(file, f"# A comment.\n\n{text}\n\n")
    project.write("helper.py", "NEIGHBOURS = (\n    5\n)\n")
    append(project.home / "workflow/rules/fit.smk", "        # A comment.\n")
    for file in ("patients.csv", *project.folder.glob("results/cache/*/noisy/*")):
        os.utime(project.folder / file)
    assert project.jobs() == project.snakemake_jobs() == {}


def test_order_and_spelling_of_the_config_recompute_no_fit(project):
    same = [
        "repeats=1",
        "test_size=3e-1",
        "mirror=null",
        "noise=[{kind: gaussian, ratio: [0, 2e-1], scale: 1.0}]",
        f"classifiers={json.dumps(STUDY['classifiers'])}",
    ]
    assert project.snakemake_jobs("--config", *same) == {}
    reordered = {
        "datasets": [dict(reversed(TABLE.items())), "bupa"],
        "classifiers": [*OTHERS[::-1], {"grid": {"eta": [0.5], "nu": [2, 1]}, "name": "RNPSVM"}],
        "noise": [{"ratio": 0.2, "kind": "gaussian"}, {"kind": "outlier", "ratio": 0}],
    }
    assert project.configure(**STUDY | reordered).jobs() == LATER


def test_results_copied_without_snakemakes_folder_are_still_right(project, tmp_path):
    copy = Project(tmp_path / "elsewhere")
    skip = shutil.ignore_patterns(".snakemake")
    shutil.copytree(project.folder, copy.folder, ignore=skip, copy_function=shutil.copyfile)
    for file in copy.folder.glob("results/cache/*/table.parquet"):
        os.utime(file)
    assert copy.fits() == 0 and "fit" not in copy.snakemake_jobs()
    assert copy.configure(**STUDY | {"classifiers": OTHERS}).jobs() == LATER
    copy.snakemake(SCORES)
    assert {row["classifier"] for row in copy.scores()} == {"RPTSVM", "TBSVM", "mine", "Majority"}


@pytest.mark.parametrize(
    ("name", "fits"),
    [
        ("models/rnpsvm.py", PER_CLASSIFIER),
        ("models/gepsvm.py", 0),
        ("solvers/hinge_problem.py", 2 * PER_CLASSIFIER),
        ("models/search.py", PER_CLASSIFIER),
        ("noise/kinds/gaussian.py", EVERY // 2),
        ("noise/kinds/outlier.py", 0),
        ("data/formats/excel.py", 0),
        ("data/inference/features.py", 0),
        ("models/registry.py", 0),
        ("evaluation/protocols/holdout.py", EVERY),
    ],
)
@pytest.mark.usefixtures("own_source")
def test_an_edit_recomputes_the_cells_that_run_that_code(project, name, fits):
    append(source(project, name))
    assert project.fits() == fits


@pytest.mark.usefixtures("own_source")
def test_a_new_catalogue_entry_or_kind_of_noise_recomputes_nothing(project):
    entries = source(project, "data/sources/catalogue.toml")
    append(entries, "[again]" + entries.read_text("utf-8").split("[pima]")[1].split("\n\n")[0])
    kinds = source(project, "noise/kinds")
    shutil.copy(kinds / "outlier.py", kinds / "far_out.py")
    assert project.snakemake_jobs() == {}
    additions = {"datasets": ["again"], "noise": [{"kind": "far-out", "ratio": 0.1}]}
    project.configure(**additions).snakemake(SCORES)
    assert [row["noise"] for row in project.scores()] == ["far-out 10% ×10"] * 2


def test_cells_depend_on_a_tables_content_and_not_on_how_it_was_read(project):
    original, cells = project.scores(), project.cells()
    respelled = TABLE | {"path": "./patients.csv"}
    assert project.configure(**STUDY | {"datasets": ["bupa", respelled]}).jobs() == LATER
    project.write("saved again.tsv", patients().replace(",", "\t").replace("age", "Age"))
    project.configure(**STUDY | {"datasets": ["bupa", TABLE | {"path": "saved again.tsv"}]})
    assert "20 cached, 0 to run" in project.run()
    assert "Removed 0 cells" in project.prune()
    assert project.fits() == 0
    assert (project.scores(), project.cells()) == (original, cells)


@pytest.mark.usefixtures("own_source")
def test_an_edit_that_makes_a_reader_give_another_table_recomputes_its_cells(project):
    doubled = """
_read_table = read_table
def read_table(*arguments, **options):
    table = _read_table(*arguments, **options)
    table.features["age"] *= 2
    return table
"""
    append(source(project, "data/reading.py"), doubled)
    assert project.causes() == ["the table of patients is new or different: 10 cells"]


def test_each_cause_is_named_with_its_cells(project):
    project.write("helper.py", "NEIGHBOURS = 17\n")
    classifiers = [RNPSVM | {"grid": {"nu": [1, 4, 16], "eta": [0.5]}}, *OTHERS, "IGEPSVM"]
    project.configure(**STUDY | {"classifiers": classifiers, "repeats": 2})
    assert sorted(project.causes()) == [
        "RNPSVM: `grid` changed: 4 cells",
        "`repeats` 1 → 2: 24 cells",
        "classifier IGEPSVM is new: 4 cells",
        "edits to helper: 4 cells",
    ]
    project.write("helper.py", "NEIGHBOURS = 5\n")
    assert project.configure(**STUDY | {"folds": 4}).causes() == ["`folds` 3 → 4: 20 cells"]


@pytest.mark.parametrize(
    ("name", "stages"),
    [
        ("metrics/classification.py", ["aggregate", "statistics", "report"]),
        ("stats/study.py", ["statistics", "report"]),
        ("report/build.py", ["report"]),
    ],
)
@pytest.mark.usefixtures("own_source")
def test_an_edit_to_a_later_stage_refits_nothing(project, name, stages):
    append(source(project, name))
    assert project.jobs() == project.snakemake_jobs() == dict.fromkeys(stages, 1)


def test_a_users_module_its_helper_and_its_data_are_followed(project):
    for name, text, fits in [
        ("mine.py", MINE.replace("(NEIGHBOURS)", "(NEIGHBOURS + 2)"), PER_CLASSIFIER),
        ("helper.py", "NEIGHBOURS = 17\n", PER_CLASSIFIER),
        ("patients.csv", patients(seed=1), EVERY // 2),
    ]:
        original = (project.folder / name).read_text()
        project.write(name, text)
        assert project.fits() == fits, name
        project.write(name, original)


@pytest.mark.parametrize(
    ("change", "fits"),
    [
        ({"classifiers": [RNPSVM | {"grid": {"nu": [1, 4]}}, *OTHERS]}, PER_CLASSIFIER),
        ({"classifiers": [RNPSVM, "IGEPSVM", *OTHERS]}, PER_CLASSIFIER),
        ({"repeats": 2}, EVERY),
        ({"noise": [{"kind": "gaussian", "ratio": [0, 0.1, 0.2]}]}, EVERY // 2),
        ({"datasets": ["pima", "bupa", TABLE]}, EVERY // 2),
        ({"folds": 4}, EVERY),
        ({"test_size": 0.25}, EVERY),
        ({"metric": "mcc"}, PER_CLASSIFIER),  # the others are not tuned
        ({"study": "another", "time_limit": 60}, 0),
    ],
)
def test_a_change_to_the_config_computes_the_cells_that_it_affects(project, change, fits):
    assert project.configure(**STUDY | change).fits() == fits


@pytest.mark.parametrize(("library", "fits"), [("numba", 3 * PER_CLASSIFIER), ("scipy", EVERY)])
@pytest.mark.usefixtures("own_source")
def test_a_librarys_version_recomputes_the_cells_that_use_it(project, library, fits):
    record = project.home / f"src/{library}-99.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {library}\nVersion: 99.0\n")
    assert project.fits() == fits
    assert project.causes() == [f"{library} {metadata.version(library)} → 99.0: {fits} cells"]


def test_undoing_and_switching_studies_find_the_old_cells_until_they_are_pruned(project):
    original, kept = project.scores(), project.cells()
    project.write("helper.py", "NEIGHBOURS = 21\n")
    project.run()
    assert project.scores() != original
    project.configure(**STUDY | {"study": "other", "classifiers": ["Majority", "IGEPSVM"]})
    project.run()

    project.write("helper.py", "NEIGHBOURS = 5\n")
    assert project.configure(**STUDY).jobs() == LATER
    project.run(report=True)
    assert project.scores() == original

    assert f"Removed {PER_CLASSIFIER} cells" in project.prune()
    assert kept < project.cells() and len(project.cells()) == EVERY + PER_CLASSIFIER
    assert project.jobs() == {}

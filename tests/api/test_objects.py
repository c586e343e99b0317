import copy
import os
import pickle
import random
import runpy
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from tests.api.cells import CENTROID, run_cell
from tests.pipeline.project import ROOT
from twinplane import RNPSVM, UserError
from twinplane.api.digests import digest_of
from twinplane.api.objects import plain_config
from twinplane.api.relocation import relocated
from twinplane.data.reading import read_table
from twinplane.pickling import pickled
from twinplane.pipeline.stages.housekeeping import prune


def digest(text, name="In[1]"):
    return digest_of(run_cell(text, name)["Centroid"]())


def entry_for(given):
    return plain_config({"classifiers": [given]}, Path())["classifiers"][0]


def rebuilt(entry):
    module, _, name = entry["estimator"].partition(".")
    return runpy.run_path(next(Path().glob(f"results/.given/*/{module}.py")))[name]


def test_a_class_is_the_same_wherever_and_whenever_it_was_typed():
    same = digest(CENTROID)
    assert digest("\n\n# a remark\nother = 1\n" + CENTROID, "In[7]") == same
    used = run_cell(CENTROID)["Centroid"]
    copy.deepcopy(used().fit(np.eye(2), np.arange(2))), repr(used()), pickled(used)
    assert digest_of(used()) == same
    code = "from tests.api.test_objects import *; print(digest(CENTROID))"
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", code], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": "7"}, text=True
    )
    assert elsewhere.strip() == same


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("argmin", "argmax"),
        ("axis=2", "axis=1"),
        ("rows.mean(", "np.median(rows, "),
        ("return 0", "return 1"),
        ('"d"}', '"e"}'),
        ("power=2", "power=2.0"),
        ("ClassifierMixin, BaseEstimator)", "BaseEstimator)"),
        ("import numpy as np", "import numpy.ma as np"),
    ],
)
def test_any_edit_to_what_it_uses_makes_it_another(old, new):
    assert old in CENTROID and digest(CENTROID.replace(old, new)) != digest(CENTROID)


@pytest.mark.parametrize("make", [np.array, pd.Series, list, lambda v: lambda: v])
def test_data_that_it_closes_over_counts(make):
    def closure(values):
        held = make(values)
        return lambda: held

    assert digest_of(closure([1, 2])) == digest_of(closure([1, 2])) != digest_of(closure([1, 3]))


@pytest.mark.parametrize(
    "text",
    [
        "from numpy.random import rand as used",
        "from random import random as used",
        "from scipy.stats import norm as used",
        "import numba; used = numba.njit(lambda x: x)",
        "import functools\nclass used:\n  p = functools.cached_property(len)",
    ],
)
def test_what_notebooks_often_use_stays_the_same(text):
    before = digest_of(run_cell(text)["used"])
    np.random.rand(), random.random()
    assert digest_of(used := run_cell(text)["used"]) == before
    assert type(pickle.loads(pickled(used))) is type(used)


def test_a_global_generator_is_not_copied():
    draw = pickle.loads(pickled(np.random.rand))
    np.random.seed(3)
    assert draw() == np.random.RandomState(3).rand()


def test_unpickling_leaves_the_notebooks_class_alone():
    kind = run_cell(CENTROID, "study.py")["Centroid"]
    fit = kind.fit
    loaded = pickle.loads(pickled(kind))
    assert kind.fit is fit and loaded is not kind
    assert loaded.fit.__code__.co_filename.startswith("<"), "no traceback opens the script"


@pytest.mark.parametrize(
    ("given", "path", "params"),
    [
        (SVC, "sklearn.svm.SVC", {}),
        (
            SVC(C=2, random_state=5).fit([[0], [1]], [0, 1]),
            "sklearn.svm.SVC",
            {"C": 2, "random_state": 5},
        ),
        ({"estimator": SVC(C=2, tol=0.1), "grid": {"C": (1, 3)}}, "sklearn.svm.SVC", {"tol": 0.1}),
        (RNPSVM(nu=2), "twinplane.RNPSVM", {"nu": 2, "standardise": True}),
    ],
)
def test_a_librarys_estimator_is_named_as_a_config_would(given, path, params):
    entry = entry_for(given)
    assert (entry["name"], entry["estimator"], entry["params"]) == (
        path.split(".")[-1],
        path,
        params,
    )
    assert not Path("results").exists()


def test_what_a_config_cannot_spell_is_carried_whole_with_its_seed():
    network = MLPClassifier(hidden_layer_sizes=(3, 2), random_state=4)
    entry = entry_for(make_pipeline(network))
    assert entry["params"] == {"mlpclassifier__random_state": 4}
    assert rebuilt(entry)[0].get_params() == network.get_params()
    fitted = run_cell(CENTROID)["Centroid"](power=np.ones(2)).fit(np.eye(2), np.arange(2))
    assert not hasattr(rebuilt(entry_for(fitted)), "centres_")


def test_pythons_own_containers_become_lists():
    grid = {"a": np.logspace(0, 1, 2), "b": range(2), "c": (np.int64(1),), "d": [Path("x")]}
    plain = entry_for({"name": "n", "grid": grid})["grid"]
    assert repr(plain) == repr({"a": [1.0, 10.0], "b": [0, 1], "c": [1], "d": ["x"]})


def test_a_table_reads_back_as_it_reads_in_memory(frame):
    frame["code"] = pd.Categorical(np.arange(90) % 3)
    given = {
        "name": "a/b",
        "X": frame.drop(columns="outcome"),
        "y": frame["outcome"],
        "drop": "age",
    }
    (entry,) = plain_config({"datasets": [given]}, Path("runs"))["datasets"]
    assert entry.pop("name") == "a/b" and Path(entry["path"]).name == "a_b.parquet"
    stored = read_table(**entry)
    assert stored.checksum() == read_table(frame, "outcome", drop="age").checksum()
    assert stored.features["code"].dtype == "category"


LOCK = threading.Lock()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"datasets": [np.eye(2)]}, "Give a table in memory as"),
        ({"datasets": pd.DataFrame()}, "`datasets` must be a list"),
        ({"datasets": [{"name": "d", "X": np.eye(2)}]}, "either `y` or `target`"),
        (
            {"datasets": [{"name": "d", "X": np.eye(2), "y": [1]}]},
            "Dataset 'd': The table has 2 rows",
        ),
        ({"classifiers": [3.5]}, "float is no scikit-learn estimator"),
        ({"classifiers": [SVC(kernel=lambda a, b: LOCK)]}, "cannot be sent to the workers"),
        ({"classifiers": [{"name": "SVM-rbf", "grid": {"kernel": [len]}}]}, "on the estimator"),
    ],
)
def test_what_cannot_be_carried_is_refused(config, message):
    with pytest.raises(UserError, match=message):
        plain_config(config, Path())


def test_paths_are_from_the_current_folder_if_they_lead_somewhere():
    Path("here.csv").touch()
    paths = ["here.csv", "*.csv", "there.csv", str(ROOT / "README.md"), str(Path.cwd() / "runs")]
    Path("runs").mkdir()
    config = {"datasets": [{"path": path, "target": "here.csv"} for path in paths]}
    moved = relocated(config, Path("runs"))["datasets"]
    assert [entry["path"] for entry in moved] == ["../here.csv", "../*.csv", *paths[2:4], "."]
    assert moved[0]["target"] == "here.csv"


def test_prune_removes_the_objects_that_no_study_names():
    kept, old, new = (Path("results/.given", name) for name in ("aaaa", "bbbb", "cccc"))
    for folder in (kept, old, new, Path("results/default")):
        folder.mkdir(parents=True)
        (folder / "run_study.yaml").write_text(f"import_from: [{kept}]")
    os.utime(kept, (0, 0)), os.utime(old, (0, 0))
    prune([])
    assert sorted(Path("results/.given").iterdir()) == [kept, new]

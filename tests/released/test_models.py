"""Pickles and scripts that the release at commit 3d31450 wrote."""

import pickle
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

HERE = Path(__file__).parent
PROJECT = HERE / "project"
MODELS = "GEPSVM IGEPSVM L1NPSVM NPSVM RNPSVM RPTSVM SNPSVM SRSVM STWSVM TBSVM TWSVM BandSVM"
NAMES = [name + kind for name in MODELS.split() for kind in ("", "-rbf-three-classes")]
NAMES += ["search", "pipeline"]


@pytest.fixture(scope="module")
def frozen():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(PROJECT)
        yield pickle.loads((HERE / "models.pickle").read_bytes())
    del sys.modules["band"]


@pytest.mark.parametrize("name", NAMES)
def test_a_pickle_opens_and_predicts_as_before(frozen, name):
    model, X, _, predictions, decisions = frozen[name]
    assert (model.predict(X) == predictions).all()
    np.testing.assert_allclose(model.decision_function(X), decisions, rtol=1e-7, atol=1e-9)
    assert repr(model)


# L1NPSVM's default start was a fault, so its refit differs: tests/models/ has the old start.
@pytest.mark.parametrize("name", [name for name in NAMES if not name.startswith(("L1", "Band"))])
def test_a_pickles_clone_fits_as_before(frozen, name):
    model, X, y, predictions, _ = frozen[name]
    assert (clone(model).fit(X, y).predict(X) == predictions).all()


@pytest.mark.parametrize("name", [name for name in NAMES if name.startswith("Band")])
def test_a_subclass_fits_as_before_once_its_hook_is_renamed(frozen, name):
    model, X, y, predictions, _ = frozen[name]
    with pytest.raises(TypeError, match="_problems, which is now hinge_problems"):
        clone(model).fit(X, y)
    upgraded = {"__name__": "band"}
    exec((PROJECT / "band.py").read_text("utf-8").replace("_problems", "hinge_problems"), upgraded)
    assert (upgraded["BandSVM"](**model.get_params()).fit(X, y).predict(X) == predictions).all()


def test_the_winners_script_fits_the_same_model(monkeypatch):
    monkeypatch.chdir(PROJECT)
    script = runpy.run_path("fit_winner.py")
    decisions = script["model"].decision_function(script["table"].features)
    np.testing.assert_allclose(decisions, np.load(HERE / "winner.npy"), rtol=1e-6, atol=1e-9)

import numpy as np
import pytest

from twinplane.errors import UserError
from twinplane.evaluation.estimators import build_estimator
from twinplane.pipeline.config.boosters import BOOSTER_PATHS, LIGHTGBM_ALIASES
from twinplane.pipeline.config.classifier_entries import resolve_classifier
from twinplane.tasks.classification.task import TASK

X = np.random.default_rng(0).normal(size=(200, 3))


def built(entry):
    resolved = resolve_classifier(entry, TASK)
    return build_estimator(resolved["estimator"], resolved["params"])


def test_the_aliases_are_lightgbms_own():
    lightgbm = pytest.importorskip("lightgbm")
    known = lightgbm.basic._ConfigAliases
    names = [*lightgbm.LGBMClassifier().get_params(), "verbose"]
    theirs = {name: known.get_by_alias(name) - {name} for name in names}
    ours = {name: set(aliases.split()) for name, aliases in LIGHTGBM_ALIASES.items()}
    assert ours == {name: aliases for name, aliases in theirs.items() if aliases}


@pytest.mark.parametrize("estimator", ["LightGBM", "lightgbm.LGBMClassifier"])
def test_a_value_under_an_alias_reaches_the_trees(estimator):
    pytest.importorskip("lightgbm")
    params = {"max_leaves": 3, "min_data_per_leaf": 60, "eta": 0.5}
    model = built({"name": "a", "estimator": estimator, "params": params}).fit(X, X[:, 0] > 1)
    text = model.booster_.model_to_string()
    for setting in ("num_leaves: 3", "min_data_in_leaf: 60", "learning_rate: 0.5"):
        assert f"[{setting}]" in text
    with pytest.raises(UserError, match="one parameter"):
        built({"name": "a", "estimator": estimator, "params": params | {"num_leaves": 4}})


@pytest.mark.parametrize("path", BOOSTER_PATHS)
def test_an_import_path_writes_and_prints_nothing_and_copes_with_one_class(
    path, tmp_path, monkeypatch, capfd
):
    pytest.importorskip(path.partition(".")[0])
    monkeypatch.chdir(tmp_path)
    model = built({"name": "a", "estimator": path, "params": {"n_estimators": 3}})
    assert set(np.ravel(model.fit(X, np.ones(200, int)).predict(X))) == {1}
    assert not list(tmp_path.iterdir()) and capfd.readouterr().out == ""

"""What the keys of tables, splits, noisy splits and cells do not depend on."""

import pytest
import yaml

from twinplane.evaluation.lookup import protocol_names
from twinplane.fingerprint import fingerprint
from twinplane.noise.lookup import noise_kinds
from twinplane.pipeline.config.resolve import resolve_config
from twinplane.pipeline.given_config import DEFAULTS
from twinplane.pipeline.locations import in_cache
from twinplane.pipeline.plan.planner import make_plan
from twinplane.tasks.classification.models import BUILTIN_CLASSIFIERS

OURS = [name for name, entry in BUILTIN_CLASSIFIERS.items() if "twinplane" in entry.estimator]
CLASSIFIERS = [
    *(name for name in OURS if name != "XGBoost"),
    {"name": "sampled", "estimator": "SVM-rbf", "budget": 2, "screen": "labels"},
    {"name": "screened", "estimator": "Majority", "screen": "outliers"},
]
NOISE = [{"kind": name, "ratio": 0.1} for name, kind in noise_kinds().items() if not kind.options]


def cached_modules(folder, **config):
    """Every module whose text is in the key of a cached file of a study."""
    (folder / "mine.csv").write_text("x,y\n1,a\n")
    datasets = ["bupa", {"name": "mine", "path": "mine.csv", "target": "y"}]
    given = {"datasets": datasets, "classifiers": CLASSIFIERS, "noise": NOISE, "repeats": 1}
    plan = make_plan(resolve_config(yaml.safe_load(DEFAULTS.read_bytes()) | given | config))
    codes = {job.code for file, job in plan.jobs.items() if in_cache(file)}
    return {module for code in codes for module in fingerprint(*code).modules}


@pytest.mark.parametrize("protocol", protocol_names())
def test_a_new_key_of_the_config_recomputes_no_cell(tmp_path, monkeypatch, protocol):
    monkeypatch.chdir(tmp_path)
    modules = cached_modules(tmp_path, protocol=protocol)
    assert {"twinplane.evaluation.cell", "twinplane.data.reading"} <= modules
    beyond = ("twinplane.results.config", "twinplane.pipeline.config", "twinplane.report")
    assert not [module for module in modules if module.startswith(beyond)]


def test_another_task_or_metric_or_other_words_recompute_no_cell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    modules = {module.removeprefix("twinplane.") for module in cached_modules(tmp_path)}
    assert {"tasks.classification.target", "tasks.classification.column"} <= modules
    lists = {"tasks.lookup", "tasks.classification.models", "metrics.classification"}
    assert not modules & {*lists, "tasks.task", "tasks.classification.task", "metrics.metric"}

import pytest
import yaml

from tests.pipeline.project import ROOT
from twinplane.errors import UserError
from twinplane.pipeline.config.resolve import resolve_config

DEFAULT = yaml.safe_load((ROOT / "config.yaml").read_bytes())


def resolve(text):
    return resolve_config(DEFAULT | yaml.safe_load(text))


def displays(noise):
    return {setting["label"]: setting["display"] for setting in resolve(f"noise: {noise}")["noise"]}


def test_a_sweep_adds_what_varies_to_its_label_and_leaves_the_clean_run_alone():
    assert displays("[{kind: gaussian, ratio: [0, 0.1], scale: 2, label: Normal}]") == {
        "clean": None,
        "gaussian 10% ×2": "Normal, 10%",
    }
    assert displays("[{kind: gaussian, ratio: 0.1, scale: [1, 2], name: g, label: Normal}]") == {
        "g 10% ×1": "Normal, ×1",
        "g 10% ×2": "Normal, ×2",
    }


@pytest.mark.parametrize("entries", ["{0}, {1}", "{1}, {0}"])
def test_a_setting_that_is_listed_twice_keeps_its_label(entries):
    both = "{kind: none, ratio: 0, label: No noise}", "{kind: label-flip, ratio: [0, 0.1]}"
    assert displays(f"[{entries.format(*both)}]") == {"clean": "No noise", "label-flip 10%": None}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"classifiers: [{name: KNN, label: '$\input{x}$'}]", r"'KNN' cannot have the `label` $\i"),
        ('classifiers: [{name: KNN, label: "$\\nu$"}]', "Use single quotes"),
        ("classifiers: [{name: KNN, label: [a]}]", "`label` must be text"),
        ("classifiers: [RNPSVM, {name: KNN, label: RNPSVM}]", "would both be shown as 'RNPSVM'"),
        ("noise: [{kind: gaussian, ratio: 0.1, label: $5}]", "has no partner"),
        ("noise: [clean, {kind: gaussian, ratio: 0.1, label: clean}]", "would both be shown"),
        ("noise: [{kind: none, ratio: 0, label: a}, {kind: none, ratio: 0, label: b}]", "twice"),
    ],
)
def test_a_bad_label_is_refused_before_any_fit(text, message):
    with pytest.raises(UserError) as raised:
        resolve(text)
    assert message in str(raised.value)

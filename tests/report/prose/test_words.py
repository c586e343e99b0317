import pytest
from hypothesis import given
from hypothesis import strategies as st

from twinplane.metrics.classification import METRICS
from twinplane.report.prose.words import p_value, score_format


@pytest.mark.parametrize(
    ("p", "shown"), [(0.04996, "0.0499"), (0.05, "0.050"), (0.6857, "0.686"), (1e-9, "<0.001")]
)
def test_a_p_value_does_not_round_across_a_threshold(p, shown):
    assert p_value(p) == shown


@given(st.sampled_from(list(METRICS)), st.floats(-1, 1), st.floats(1e-9, 1e-3))
def test_the_ends_of_a_narrow_interval_never_print_alike(metric, low, width):
    shown = score_format(metric).show_ends([low, low + width])
    first, second = (float(text.replace("−", "-")) for text in shown)
    assert first < second

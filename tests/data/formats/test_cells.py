import pyarrow as pa
from hypothesis import example, given, settings
from hypothesis import strategies as st

from twinplane.data.formats.cells import TEXT, blank_missing
from twinplane.data.options import Options
from twinplane.data.spelling import MISSING

CELLS = [None, "1.5", "-999", "né", "x1", *sorted(MISSING), *sorted(map(str.upper, MISSING))]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(CELLS)), st.integers(0, 9), st.sampled_from([(), ("-999",)]))
@example(CELLS, 1, ())
@example(["", ""], 0, ())
def test_gaps_are_blanked_and_the_rest_of_a_slice_is_untouched(cells, start, named):
    gaps = {*MISSING, *named}
    blanked = blank_missing(pa.array(cells, TEXT)[start:], Options(missing=named))
    blanked.validate(full=True)
    expected = [None if (cell or "").lower() in gaps else cell for cell in cells[start:]]
    assert blanked.to_pylist() == expected

"""Which cells of a training table are missing."""

import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from twinplane.data.formats.cells import TEXT, Cells, blank_missing
from twinplane.data.options import Options, option
from twinplane.data.spelling import listing, truth

# By a spelling of NA: what the values beside it look like, and what one of them at least does.
_CODES = {"NA": ("[A-Z]{1,5}", "[A-Z]{2}|EMEA|APAC"), "Na": ("[A-Z][a-z]?", "[A-Z][a-z]")}


def blank_gaps(cells: Cells, options: Options) -> None:
    """NA is a value among codes such as EU and SA, unless another column writes its gaps so."""
    written = dict(cells.columns)
    for name, column in written.items():
        cells.columns[name] = blank_missing(column, options, cells.is_verbatim(name))
    for word in _CODES.keys() - options.missing:
        having = [
            name
            for name, column in written.items()
            if column.type == TEXT
            and cells.columns[name].null_count
            and pc.any(pc.equal(column.filter(cells.columns[name].is_null()), word)).as_py()
        ]
        if having and all(_are_codes(cells.columns[name], *_CODES[word]) for name in having):
            keeping = replace(options, not_missing=(*options.not_missing, word))
            cells.columns |= {name: blank_missing(written[name], keeping) for name in having}
            cells.notices.append(
                f"In {listing(having)}, {word} is read as a code like the others; "
                f"{option('missing')} makes it a gap."
            )


def _are_codes(column: pa.Array, every: str, some: str) -> bool:
    values = column.drop_null().unique().to_pylist()
    return all(re.fullmatch(every, value) for value in values) and any(
        re.fullmatch(some, value) and truth(value) is None for value in values
    )

"""Match the cells of new rows to the categories and classes that training saw."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa

from twinplane.data.formats.cells import Cells
from twinplane.data.new_rows.rules import ReadingRules
from twinplane.data.spelling import EMPTY, MISSING, count, fold, listing, quoted, tidy

_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")


def read_categories(cells: Cells, name: str, rules: ReadingRules) -> pd.Categorical:
    """Values that training did not see become further categories, with a notice."""
    known = rules.features[name] or []
    column = _matched(cells.columns[name], name, known, rules)
    if len(unseen := np.flatnonzero(column.codes >= len(known))):
        values = list(map(quoted, column.categories[len(known) :]))
        cells.notices.append(
            f"In {name}, the model never saw {listing(values)}. That affects "
            f"{count(len(unseen), 'row')}: row {listing(cells.rows[unseen].tolist())}."
        )
    return column.fillna(EMPTY) if EMPTY in known else column


def read_labels(cells: Cells, rules: ReadingRules) -> np.ndarray:
    """Positions in the model's classes; -1 for a row with no class, or with another."""
    column = _matched(cells.columns[rules.target], rules.target, rules.classes, rules)
    labels = column.codes.astype(np.int64)
    is_other = labels >= len(rules.classes)
    if rules.options.positive is not None and rules.classes[0] == f"not {rules.classes[1]}":
        return np.where(is_other, 0, labels)
    if is_other.any():
        others = list(map(quoted, column.categories[len(rules.classes) :]))
        cells.notices.append(
            f"The model has no class {listing(others)}, so the score leaves out "
            f"{count(int(is_other.sum()), 'row')}: row {listing(cells.rows[is_other].tolist())}."
        )
    return np.where(is_other, -1, labels)


def _matched(column: pa.Array, name: str, known: list[str], rules: ReadingRules) -> pd.Categorical:
    exact = {text: text for text in known}
    tidied, folded, by_value = (_unique_by(key, known) for key in (tidy, fold, _value))
    if name in rules.conventions.case_matters:
        folded = {}
    missing = {*MISSING, *map(fold, rules.options.missing)}

    def category(cell: object) -> str | None:
        # First, since a file that declares its types may have had a category called NA.
        if found := exact.get(cell) if isinstance(cell, str) else None:
            return found
        if found := tidied.get(tidy(cell)):
            return found
        if fold(cell) in missing:
            return None
        return folded.get(fold(cell)) or by_value.get(_value(cell)) or tidy(cell)

    encoded = column.dictionary_encode()
    names = list(map(category, encoded.dictionary.to_pylist()))
    positions = {text: i for i, text in enumerate(dict.fromkeys([*known, *filter(None, names)]))}
    lookup = np.array([*(positions[text] if text else -1 for text in names), -1])
    codes = lookup[encoded.indices.fill_null(-1).to_numpy()]
    return pd.Categorical.from_codes(codes, pd.Index(list(positions), dtype="str"))


def _value(cell: object) -> Decimal | None:
    """A spreadsheet turns the code 02139 into 2139, +1 into 1, and 1,50 into 1.5."""
    text = tidy(cell)
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _unique_by(key: Callable[[object], Hashable], names: list[str]) -> dict[Hashable, str]:
    sharing = defaultdict(list)
    for name in names:
        sharing[key(name)].append(name)
    return {k: found[0] for k, found in sharing.items() if k is not None and len(found) == 1}

"""Columns of names, where several spellings may stand for one category."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

import numpy as np
import pandas as pd
import pyarrow as pa

from twinplane.data.formats.cells import Cells
from twinplane.data.options import Options, option
from twinplane.data.spelling import (
    EMPTY,
    MISSING,
    distinct_names,
    finder,
    fold,
    listing,
    natural_key,
    quoted,
    tidy,
    truth,
)


def categorize(
    cells: Cells, name: str, column: pa.Array, options: Options, is_feature: bool = False
) -> pd.Categorical:
    """Categories in sorted order, each under its commonest spelling."""
    encoded = column.dictionary_encode()
    values = encoded.dictionary.to_pylist()
    sizes = np.bincount(encoded.indices.drop_null(), minlength=len(values))
    is_verbatim = cells.is_verbatim(name)
    texts = distinct_names(values) if is_verbatim else list(map(tidy, values))
    # What `missing` names exactly is gone by now; -999 still has to match -999.0.
    loosely = tidy if is_verbatim else fold
    missing = {"", *map(loosely, options.missing)}
    tally = Counter[str]()
    for text, size in zip(texts, sizes, strict=True):
        if loosely(text) not in missing:
            tally[text] += size
    key: Callable[[str], Hashable] = fold
    # If case is all that tells the values apart, as with genotypes AA, Aa and aa, it matters.
    if is_verbatim or options.keep_case or len(set(map(fold, tally))) == 1 < len(tally) - 1:
        key = str
        cells.conventions.case_matters.append(name)
    elif is_feature and all(truth(text) is not None for text in tally):
        key = truth
    alike = _alike(sorted(tally), key)
    if merged := [" = ".join(map(quoted, group)) for group in alike if len(group) > 1]:
        cells.notices.append(
            f"In {name}, read as the same: {listing(merged, 3)}; "
            f"{option('keep_case')} tells them apart."
        )
    if cells.declared.get(name) == "text" and (
        apart := [" and ".join(map(quoted, g)) for g in _alike(sorted(tally), fold) if len(g) > 1]
    ):
        cells.notices.append(f"In {name}, kept apart as the file has them: {listing(apart, 3)}.")
    names = {text: max(group, key=tally.__getitem__) for group in alike for text in group}
    known = sorted(
        set(names.values()), key=lambda text: natural_key(text if key is str else fold(text))
    )
    return _coded(encoded, [names.get(text) for text in texts], known)


def as_known(
    column: pa.Array, known: list[str], case_matters: bool, options: Options
) -> pd.Categorical:
    """Under the names that training recorded. Values that it did not see follow those."""
    find, missing = finder(known, case_matters), {*MISSING, *map(fold, options.missing)}
    missing -= set(map(fold, options.not_missing))
    encoded = column.dictionary_encode()
    # What is known comes first, since training may have had a category called NA.
    names = [
        find(cell) or (None if fold(cell) in missing else tidy(cell))
        for cell in encoded.dictionary.to_pylist()
    ]
    return _coded(encoded, names, list(dict.fromkeys([*known, *filter(None, names)])))


def with_gaps_named(column: pd.Categorical) -> pd.Categorical:
    if EMPTY not in column.categories:
        column = column.add_categories(EMPTY)
    return column.fillna(EMPTY)


def _alike(texts: list[str], key: Callable[[str], Hashable]) -> list[list[str]]:
    groups = defaultdict(list)
    for text in texts:
        groups[key(text)].append(text)
    return list(groups.values())


def _coded(column: pa.DictionaryArray, names: list[str | None], order: list[str]) -> pd.Categorical:
    """``names`` has the category of each distinct value."""
    categories = pd.Index(order, dtype="str")
    lookup = np.append(categories.get_indexer(pd.Index(names, dtype=object)), -1)
    return pd.Categorical.from_codes(lookup[column.indices.fill_null(-1).to_numpy()], categories)

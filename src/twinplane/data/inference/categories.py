"""Columns of names, where several spellings may stand for one category."""

from collections import defaultdict

import numpy as np
import pandas as pd
import pyarrow as pa

from twinplane.data.formats.cells import Cells
from twinplane.data.options import Options, option
from twinplane.data.spelling import EMPTY, distinct_names, fold, listing, natural_key, quoted, tidy


def categorize(cells: Cells, name: str, column: pa.Array, options: Options) -> pd.Categorical:
    """Categories in sorted order, each under its commonest spelling."""
    encoded = column.dictionary_encode()
    codes = encoded.indices.fill_null(-1).to_numpy()
    values = encoded.dictionary.to_pylist()
    sizes = np.bincount(codes + 1, minlength=len(values) + 1)[1:]
    missing = {"", *map(fold, options.missing)}
    if cells.is_verbatim(name):
        keys = texts = distinct_names(values)
        cells.conventions.case_matters.append(name)
        # What `missing` names exactly is gone by now; -999 still has to match -999.0.
        missing = {text for text in texts if tidy(text) in ("", *map(tidy, options.missing))}
        if cells.declared[name] == "text":
            cells.notices += _kept_apart(name, texts)
    else:
        texts = list(map(tidy, values))
        keys = list(map(fold, texts))
        # If case is all that tells the values apart, as with genotypes AA, Aa and aa, it matters.
        if options.keep_case or len(set(keys) - missing) == 1 < len(set(texts)) - 1:
            keys = [key if key in missing else text for key, text in zip(keys, texts, strict=True)]
            cells.conventions.case_matters.append(name)
    spellings: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for key, text, size in zip(keys, texts, sizes, strict=True):
        if key not in missing:
            spellings[key][text] += size
    positions = {key: i for i, key in enumerate(sorted(spellings, key=natural_key))}
    names = [max(sorted(spellings[key]), key=spellings[key].__getitem__) for key in positions]
    merged = [" = ".join(map(quoted, sorted(s))) for s in spellings.values() if len(s) > 1]
    if merged:
        cells.notices.append(
            f"In {name}, read as the same: {listing(sorted(merged), 3)}; "
            f"{option('keep_case')} tells them apart."
        )
    lookup = np.array([*(positions.get(key, -1) for key in keys), -1])
    return pd.Categorical.from_codes(lookup[codes], pd.Index(names, dtype="str"))


def with_gaps_named(column: pd.Categorical) -> pd.Categorical:
    if EMPTY not in column.categories:
        column = column.add_categories(EMPTY)
    return column.fillna(EMPTY)


def _kept_apart(name: str, texts: list[str]) -> list[str]:
    alike = defaultdict(list)
    for text in sorted(texts):
        alike[fold(text)].append(quoted(text))
    pairs = [" and ".join(group) for group in alike.values() if len(group) > 1]
    return [f"In {name}, kept apart as the file has them: {listing(pairs, 3)}."] if pairs else []

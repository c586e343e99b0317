"""What travels between twinplane and a driver: doubles, which all three languages read exactly.

A request is the seed, the counts of training rows, test rows and features, and the length of the
parameters; then X_train, y_train and X_test, row by row; then the parameters.

A reply is its length, then matrices, each as its two sizes and its values, column by column. They
are 0, the seconds, the labels and the scores; or 1, an error's text, and a file and a line for each
call that led to it, innermost first. Text is its UTF-8 bytes, one in a double.
"""

import pickle
from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any

import numpy as np

from twinplane.errors import UserError
from twinplane.evaluation.scripts.languages import PYTHON, Language

DOUBLE = np.dtype("<f8")
_OLD_PICKLE = 3  # any Python 3 reads it


class Tag(IntEnum):
    """A parameter is its tag, two sizes, and then its values or its items."""

    NULL = 0
    NUMBERS = 1
    BOOLEANS = 2
    TEXT = 3
    LIST = 4
    MAPPING = 5  # keys and values by turns


def request(
    language: Language,
    seed: int,
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_test: np.ndarray,
    params: Mapping[str, Any],
) -> bytes:
    plain = _plain(params)
    # Python tells 2 from 2.0, and its integers need not fit a double.
    coded = list(pickle.dumps(plain, _OLD_PICKLE) if language is PYTHON else _tagged(plain))
    header = [seed, len(X_train), *X_test.shape, len(coded)]
    parts = (header, X_train, y_train, X_test, coded)
    return b"".join(np.asarray(part, DOUBLE).tobytes() for part in parts)


def matrices_in(reply: bytes) -> Iterator[np.ndarray]:
    values = np.frombuffer(reply, DOUBLE)
    while len(values):
        rows, columns = map(int, values[:2])
        yield values[2 : 2 + rows * columns].reshape(columns, rows).T
        values = values[2 + rows * columns :]


def text_of(matrix: np.ndarray) -> str:
    return matrix.astype(np.uint8).tobytes().decode(errors="replace")


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if value is None or isinstance(value, int | float | str):
        return value
    raise UserError(f"A script's parameters can be numbers, text, lists and mappings: {value!r}.")


def _tagged(value: Any) -> Iterator[float]:
    if value is None:
        yield from (Tag.NULL, 0, 0)
    elif isinstance(value, str):
        text = value.encode()
        yield from (Tag.TEXT, 1, len(text), *text)
    elif isinstance(value, dict):
        yield from (Tag.MAPPING, 1, len(value))
        for key, item in value.items():
            yield from (*_tagged(str(key)), *_tagged(item))
    elif matrix := _as_matrix(value):
        yield from matrix
    else:
        yield from (Tag.LIST, 1, len(value))
        for item in value:
            yield from _tagged(item)


def _as_matrix(value: Any) -> list[float] | None:
    """A number, a list of them, or two such lists or more of one length. Booleans likewise."""
    items = value if isinstance(value, list) else [value]
    is_nested = len(items) > 1 and all(isinstance(item, list) for item in items)
    rows = items if is_nested else [items]
    cells = [cell for row in rows for cell in row]
    kinds = set(map(type, cells))
    if len(set(map(len, rows))) > 1 or not (kinds <= {int, float} or kinds == {bool}):
        return None
    return [Tag.BOOLEANS if bool in kinds else Tag.NUMBERS, len(rows), len(rows[0]), *cells]

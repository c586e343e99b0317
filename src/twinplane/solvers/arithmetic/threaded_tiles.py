"""The passes over a class's rows, with a large class cut into blocks for threads.

The cuts depend on the class's size alone and the blocks are added in order, so the number of
threads cannot change a result.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import objmode

from twinplane.solvers.arithmetic import tiles as serial
from twinplane.solvers.arithmetic.lanes import WIDTH, aligned, padded
from twinplane.solvers.compiled import jit
from twinplane.solvers.threads import map_blocks

BLOCK_ENTRIES = 2**21
MAX_BLOCKS = 32


@jit
def needs_threads(tiles: np.ndarray) -> bool:
    """Whether a pass over these tiles uses threads."""
    return tiles.size >= 2 * BLOCK_ENTRIES


def tile_class(X: np.ndarray, members: np.ndarray) -> np.ndarray:
    """The tiles of the rows of ``X`` whose numbers are in ``members``."""
    shape = (padded(len(members)) // WIDTH, X.shape[1] + 1, WIDTH)
    # NumPy asks for huge pages, and leaves the zeroing to the threads that fill them.
    room = np.zeros(shape[0] * shape[1] * WIDTH + WIDTH)
    tiles = aligned(room).reshape(shape)
    X = X.view()
    X.flags.writeable = False  # one compiled version then serves read-only input too
    if needs_threads(tiles):
        _each_block(tiles, lambda block, rows: serial.fill(X, members[rows], block))
    else:
        serial.fill(X, members, tiles)
    return tiles


@jit(nogil=False)
def project(tiles: np.ndarray, z: np.ndarray, out: np.ndarray) -> None:
    """``out = Az``."""
    if needs_threads(tiles):
        with objmode():
            _project_blocks(tiles, z, out)
    else:
        serial.project(tiles, z, out)


@jit(nogil=False)
def add_gram(tiles: np.ndarray, weights: np.ndarray, out: np.ndarray) -> None:
    """Add ``A' Diag(weights) A`` to ``out``, as ``tiles.add_gram`` does."""
    if needs_threads(tiles):
        with objmode():
            _add_gram_blocks(tiles, weights, out)
    else:
        serial.add_gram(tiles, weights, out)


def _each_block(tiles: np.ndarray, function: Callable[[np.ndarray, slice], Any]) -> list[Any]:
    """``function`` of each block's tiles, and of the positions of its rows."""
    size = -(-len(tiles) // min(tiles.size // BLOCK_ENTRIES, MAX_BLOCKS))
    return map_blocks(
        lambda block: function(tiles[block], slice(block.start * WIDTH, block.stop * WIDTH)),
        len(tiles),
        size,
    )


def _project_blocks(tiles: np.ndarray, z: np.ndarray, out: np.ndarray) -> None:
    _each_block(tiles, lambda block, rows: serial.project(block, z, out[rows]))


def _add_gram_blocks(tiles: np.ndarray, weights: np.ndarray, out: np.ndarray) -> None:
    def gram(block: np.ndarray, rows: slice) -> np.ndarray:
        part = np.zeros_like(out)
        serial.add_gram(block, weights[rows], part)
        return part

    for part in _each_block(tiles, gram):
        out += part

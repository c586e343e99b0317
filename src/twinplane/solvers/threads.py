"""Threads for large fits. They obey the limit set on BLAS, so one setting governs both."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import TypeVar

import scipy.linalg  # noqa: F401  (loads BLAS before the controller looks for it)
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Answer = TypeVar("Answer")


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def thread_count() -> int:
    return min((library["num_threads"] for library in _blas().info()), default=1)


def one_blas_thread(order: int) -> AbstractContextManager[object]:
    """For factorising a matrix of this order, whose last bits would depend on BLAS's threads."""
    # BLAS does not thread a small matrix, and setting the limit would cost more than the work.
    return _blas().limit(limits=1) if order > 32 else nullcontext()


def in_order(
    function: Callable[[Item], Answer], items: Iterable[Item], threads: int
) -> Iterator[Answer]:
    """``map`` on so many threads. A sum of the answers does not depend on their number."""
    if threads == 1:
        yield from map(function, items)
    else:
        with ThreadPoolExecutor(threads) as pool:
            yield from pool.map(function, items)


def map_threads(
    function: Callable[[Item], Answer], items: Iterable[Item], worthwhile: bool = True
) -> list[Answer]:
    """``function`` of each item, in order: in threads of one BLAS thread each, if worthwhile."""
    threads = thread_count() if worthwhile else 1
    with _blas().limit(limits=1) if threads > 1 else nullcontext():
        return list(in_order(function, items, threads))


def map_blocks(function: Callable[[slice], Answer], length: int, size: int) -> list[Answer]:
    """``function`` of each run of ``size`` positions below ``length``, in order.

    The cuts ignore the number of threads, so a sum of the answers does not depend on it.
    """
    blocks = [slice(start, start + size) for start in range(0, length, size)]
    return map_threads(function, blocks, len(blocks) > 1)

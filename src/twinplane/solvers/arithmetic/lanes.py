"""Eight floats that compiled code treats as one number.

Numba's vectoriser gives up on the short loops and register blocks of a problem with 5 to 100
features, so the solvers spell their vectors out. LLVM maps them to whatever the processor has.
``+ - * /`` and ``abs`` work lane by lane, and a plain float on the right stands for eight copies.
Nothing here checks bounds.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from twinplane.solvers.compiled import jit

WIDTH = 8
Lanes = Any  # in annotations; the type exists only in compiled code

intrinsic: Any = extending.intrinsic  # its own annotations expect callers to pass ``typing``

_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_INDICES = ir.VectorType(ir.IntType(32), WIDTH)
_FUSE = ("contract",)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(_INDICES, order))


def _as_vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _LANES:
        return value
    number = context.cast(builder, value, kind, types.float64)
    first = builder.insert_element(_VECTOR(None), number, ir.IntType(32)(0))
    return _shuffle(builder, first, [0] * WIDTH)


def _lanewise(emit: Callable[..., Any]) -> Callable[..., Any]:
    """A code generator that hands ``emit`` its arguments as vectors."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_as_vector(context, builder, *pair) for pair in pairs))

    return generate


def _llvm(builder: Any, name: str, *vectors: Any) -> Any:
    kind = ir.FunctionType(_VECTOR, [_VECTOR] * len(vectors))
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f64")
    return builder.call(function, vectors)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array_type, index_type = signature.args[:2]
    array = context.make_array(array_type)(context, builder, values[0])
    is_tuple = isinstance(index_type, types.BaseTuple)
    index = cgutils.unpack_tuple(builder, values[1]) if is_tuple else [values[1]]
    pointer = cgutils.get_item_pointer(context, builder, array_type, array, index)
    return builder.bitcast(pointer, _VECTOR.as_pointer())


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """The eight entries of a C-ordered float64 array that start at ``index``."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=8, typ=_VECTOR)

    return _LANES(array, index), generate


@intrinsic
def store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    """Overwrite the eight entries that start at ``index``."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values), align=8)
        return context.get_dummy_value()

    return types.none(array, index, value), generate


@intrinsic
def broadcast(typing: Any, number: Any) -> Any:
    """Eight copies of a number."""
    return _LANES(number), _lanewise(lambda builder, vector: vector)


@intrinsic
def count_up(typing: Any) -> Any:
    """0, 1, ..., 7."""
    return _LANES(), _lanewise(lambda builder: _VECTOR([float(k) for k in range(WIDTH)]))


@intrinsic
def lane_sum(typing: Any, value: Any) -> Any:
    """The sum of the lanes, always added in the same order."""

    def emit(builder: Any, vector: Any) -> Any:
        for gap in (4, 2, 1):
            partners = _shuffle(builder, vector, [k ^ gap for k in range(WIDTH)])
            vector = builder.fadd(vector, partners)
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float64(value), _lanewise(emit)


@intrinsic
def if_less(typing: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    """``then if left < right else otherwise``, lane by lane."""

    def emit(builder: Any, a: Any, b: Any, yes: Any, no: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", a, b), yes, no)

    return _LANES(left, right, then, otherwise), _lanewise(emit)


@intrinsic
def any_less(typing: Any, left: Any, right: Any) -> Any:
    """Whether ``left < right`` in some lane."""

    def emit(builder: Any, a: Any, b: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered("<", a, b), ir.IntType(WIDTH))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(left, right), _lanewise(emit)


def _teach_unary(function: Any, emit: Callable[..., Any]) -> None:
    apply = intrinsic(lambda typing, a: (_LANES(a), _lanewise(emit)))
    overload(function)(lambda a: (lambda a: apply(a)) if a == _LANES else None)


def _teach_binary(function: Any, emit: Callable[..., Any]) -> None:
    apply = intrinsic(lambda typing, a, b: (_LANES(a, b), _lanewise(emit)))
    overload(function)(lambda a, b: (lambda a, b: apply(a, b)) if a == _LANES else None)


_teach_unary(abs, lambda builder, a: _llvm(builder, "fabs", a))
_teach_unary(math.sqrt, lambda builder, a: _llvm(builder, "sqrt", a))
_teach_binary(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=_FUSE))
_teach_binary(operator.iadd, lambda builder, a, b: builder.fadd(a, b, flags=_FUSE))
_teach_binary(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=_FUSE))
_teach_binary(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=_FUSE))
_teach_binary(operator.truediv, lambda builder, a, b: builder.fdiv(a, b))


@jit
def padded(size: int) -> int:
    """``size`` rounded up to whole vectors."""
    return (size + WIDTH - 1) // WIDTH * WIDTH


@jit
def aligned(room: np.ndarray) -> np.ndarray:
    """All but eight entries, starting on a cache line. Only speed depends on that."""
    skip = -np.int64(room.ctypes.data) // 8 % WIDTH
    return room[skip : skip + len(room) - WIDTH]


@jit
def aligned_zeros(size: int) -> np.ndarray:
    return aligned(np.zeros(size + WIDTH))

"""A parameter's values, as tables and figures write them."""

import math
from collections.abc import Sequence
from functools import cache

from twinplane.report.labels import Label, read_label


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def are_powers_of_two(values: Sequence[object]) -> bool:
    """Whether 2⁻⁵ … 2⁵ is the natural way to write them. It is not for 1, 4, 16."""
    numbers = [value for value in values if isinstance(value, int | float) and value > 0]
    return (
        len(numbers) == len(values) > 2
        and all(math.log2(number).is_integer() for number in numbers)
        and (min(numbers) < 0.5 or max(numbers) > 512)
    )


@cache
def power_of_two(value: float) -> Label:
    return read_label(f"$2^{{{round(math.log2(value))}}}$")

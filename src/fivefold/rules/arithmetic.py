"""The words of Primel and Nerdle, made from their rules."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

OPERATORS = "+-*/"
# As the live game takes a guess: a number may have leading zeros and signs, and may be zero.
EQUATION = re.compile(r"[-+]*[0-9]+(?:[-+*/][-+]*[0-9]+)*=[-+]*[0-9]+")


def primes(digits: int) -> list[str]:
    sieve = np.ones(10**digits, np.bool_)
    sieve[:2] = False
    for factor in range(2, math.isqrt(len(sieve)) + 1):
        sieve[factor * factor :: factor] = False
    return [str(prime) for prime in np.flatnonzero(sieve).tolist() if prime >= 10 ** (digits - 1)]


def equations(length: int) -> list[str]:
    """Those that can be answers, such as `48-32=16`.

    The left side has an operator, and its numbers are above 0. The right side is one whole number, 0 or more.
    No number has a sign or a leading zero.
    """
    found = []
    for left in range(3, length - 1):
        right = length - 1 - left
        for widths in (widths for widths in _number_widths(left) if len(widths) > 1):
            numbers = np.ix_(*(np.arange(10.0 ** (width - 1), 10.0**width) for width in widths))
            for operators in product(OPERATORS, repeat=len(widths) - 1):
                value = _value(numbers, operators)
                whole = np.rint(value)
                # A fraction with so small a denominator is never this near to a whole number.
                fits = (abs(value - whole) < 1e-9) & (whole >= 10**right // 10 * (right > 1)) & (whole < 10**right)
                operands = np.argwhere(fits) + [10 ** (width - 1) for width in widths]
                pattern = "{}".join(["", *operators, "=", ""])
                results = whole[fits].astype(np.int64).tolist()
                found += [pattern.format(*row, result) for row, result in zip(operands.tolist(), results, strict=True)]
    return sorted(found)


def _number_widths(room: int) -> Iterator[tuple[int, ...]]:
    """The ways to fill `room` places with numbers that have one operator between each two."""
    yield (room,)
    for first in range(1, room - 1):
        yield from ((first, *rest) for rest in _number_widths(room - first - 1))


def _value(numbers: Sequence[Any], operators: Sequence[str]) -> Any:
    """With `*` and `/` before `+` and `-`."""
    total, term = 0, numbers[0]
    for operator, number in zip(operators, numbers[1:], strict=True):
        if operator in "*/":
            term = term * number if operator == "*" else term / number
        else:
            total, term = total + term, number if operator == "+" else -number
    return total + term


def is_true_equation(text: str) -> bool:
    """Whether Nerdle takes it as a guess, as it does `01+2-3=0` and `1-10=-9`, which cannot be answers."""
    if not EQUATION.fullmatch(text):
        return False
    parts = re.findall(r"((?<=[0-9])[-+*/=]|^)([-+]*)([0-9]+)", text)
    *numbers, result = (Fraction(int(digits)) * (-1) ** signs.count("-") for _, signs, digits in parts)
    try:
        return bool(_value(numbers, [operator for operator, _, _ in parts[1:-1]]) == result)
    except ZeroDivisionError:
        return False

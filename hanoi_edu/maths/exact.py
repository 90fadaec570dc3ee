"""Exact arithmetic on formulas, with limits that keep every step quick.

Two formulas are compared without `simplify`, which may hang or miss an identity. A sum of terms
like n^k · b^n that has d such terms satisfies a linear recurrence of order d, so if d values in a
row are zero, all of them are. Trying d values is then a proof.
"""

from collections.abc import Mapping
from functools import lru_cache, reduce
from operator import add, mul
from typing import Any

import sympy
from sympy import Expr
from sympy.core.function import AppliedUndef

from ..errors import HanoiError, TooBig

n = sympy.Symbol("n", integer=True)
T = sympy.Function("T")

MOST_BITS = 13_000  # about 3,900 digits: Python will not print 4,300
MOST_DEGREE = 60
MOST_TRIES = 200
TOO_LARGE = "A number here is too large: the limit is about 3,900 digits. Check the powers."

Shape = dict[Any, int]  # for each base b, the highest k of any term n^k · b^n


class Undefined(HanoiError):
    """A formula has no exact real value here."""


def terms_in(expr: Expr) -> list[Expr]:
    """The T(...) in an expression, earliest first."""
    return sorted(expr.atoms(AppliedUndef), key=lambda t: (t.args[0].as_coeff_Add()[0], t.name))


@lru_cache(maxsize=1024)  # SymPy is slow to differentiate, and a proof asks again and again.
def factor_of(term: Expr, expr: Expr) -> Expr:
    """What the term is multiplied by in the expression."""
    return expr.diff(term)


def is_linear(expr: Expr) -> bool:
    """Is no T(...) multiplied or divided by another?"""
    return not any(terms_in(factor_of(term, expr)) for term in terms_in(expr))


def _bits(expr: Expr) -> int:
    numbers = [expr] if expr.is_Rational else expr.atoms(sympy.Rational)
    return max((max(abs(x.p), x.q).bit_length() for x in numbers), default=1)


def _degree(expr: Expr) -> int:
    if expr.is_Pow and expr.exp.is_Rational:
        return _degree(expr.base) * int(max(1, abs(expr.exp)))
    degrees = [_degree(arg) for arg in expr.args]
    return sum(degrees) if expr.is_Mul else max(degrees, default=int(expr.is_Symbol))


def _tidy_number(value: Expr) -> Expr:
    """Multiply out square roots, so that equal numbers look equal."""
    if not value.is_Rational and not value.has(n, AppliedUndef):
        value = value.expand()
        if len(sympy.Add.make_args(value)) > 8:
            raise TooBig("This mixes too many square roots or unknowns for me to work exactly.")
    if _bits(value) > MOST_BITS:
        raise TooBig(TOO_LARGE)
    return value


def power(base: Expr, exponent: Expr) -> Expr:
    """base ** exponent, unless that would take too long or mean nothing."""
    if not exponent.is_number:
        if _bits(exponent) > 20:
            raise TooBig(TOO_LARGE)
        return base**exponent
    if not exponent.is_Rational or exponent.q > 2:
        raise Undefined("I can only work with whole powers and square roots.")
    if base.is_zero and exponent < 0:
        raise Undefined("This divides by zero.")
    if base not in (0, 1, -1) and max(1, _bits(base) - 1) * abs(exponent) > MOST_BITS:
        raise TooBig(TOO_LARGE)
    if not base.is_number:
        if _degree(base) * abs(exponent) > MOST_DEGREE:
            raise TooBig(f"The limit is a power of {MOST_DEGREE} on anything but a number.")
        return base**exponent
    if exponent.q == 2 and not (base.is_Rational and base >= 0 and _bits(base) <= 30):
        raise Undefined("I can only take the square root of a fraction from 0 to a billion.")
    if base.is_Rational:
        return _tidy_number(base**exponent)
    if len(base.atoms(sympy.Pow)) > 1:
        raise TooBig("A power or a divisor may hold only one square root.")
    if exponent < 0:
        base, exponent = sympy.radsimp(1 / base).expand(), -exponent
    result = sympy.Integer(1)
    for bit in bin(exponent)[2:]:  # repeated squaring
        result = _tidy_number(result * result * (base if bit == "1" else 1))
    return result


def combine(operation: Any, parts: list[Expr]) -> Expr:
    """Add or multiply, within the limits."""
    return reduce(lambda a, b: _tidy_number(operation(a, b)), parts)


def substitute(expr: Expr, values: Mapping[Expr, Any]) -> Expr:
    """Like `subs`, within the limits."""
    if expr in values:
        return sympy.sympify(values[expr], strict=True)
    if not expr.args:
        return expr
    parts = [substitute(arg, values) for arg in expr.args]
    if expr.is_Pow:
        return power(*parts)
    if expr.is_Add or expr.is_Mul:
        return combine(add if expr.is_Add else mul, parts)
    return expr.func(*parts)


def value_at(expr: Expr, k: int) -> Expr:
    return substitute(expr, {n: k})


def shape(expr: Expr, order_of_t: int = 0) -> Shape | None:
    """The kinds of term in the expression, or None if it is no sum of terms n^k · b^n.

    T(...) counts as a sequence that satisfies some linear recurrence of the given order.
    """
    if isinstance(expr, AppliedUndef) and expr.has(n):
        return dict.fromkeys(sympy.symbols(f"root:{order_of_t}"), 0) or None
    if not expr.has(n):
        return {sympy.S.One: 0}
    if expr == n:
        return {sympy.S.One: 1}
    if expr.is_Pow and not expr.base.has(n, AppliedUndef):
        slope = factor_of(n, expr.exp)
        if not slope.is_Rational or expr.base.is_zero:
            return None
        return {power(expr.base, slope): 0}
    if expr.is_Pow and expr.exp.is_Integer and expr.exp > 0:
        parts = [shape(expr.base, order_of_t)] * int(expr.exp)
    elif expr.is_Add or expr.is_Mul:
        parts = [shape(arg, order_of_t) for arg in expr.args]
    else:
        return None
    total = parts[0]
    for part in parts[1:]:
        if total is None or part is None or len(total) * len(part) > MOST_TRIES:
            return None
        if expr.is_Add:
            kinds = [*total.items(), *part.items()]
        elif len(total) * len(part) > 8 and any(base.is_Add for base in [*total, *part]):
            return None  # Multiplying out many square roots is slow.
        else:
            kinds = [((a * b).expand(), j + k) for a, j in total.items() for b, k in part.items()]
        total = dict(sorted(kinds, key=lambda kind: kind[1]))  # The highest degree comes last.
    return total


def tries_needed(expr: Expr, order_of_t: int = 0) -> int | None:
    """How many zeros in a row prove that the expression is always zero; None if unknown."""
    kinds = shape(expr, order_of_t)
    if kinds is None:
        kinds = shape(expr.as_numer_denom()[0], order_of_t)
    tries = None if kinds is None else sum(degree + 1 for degree in kinds.values())
    return tries if tries and tries <= MOST_TRIES else None


def always_zero(expr: Expr, first: int) -> bool | None:
    """Is it zero for every n from `first` on, whatever values T takes? None if undecided."""
    if expr == 0:
        return True
    terms = terms_in(expr)
    if not is_linear(expr):  # Then an example can disprove it, and nothing here can prove it.
        example = substitute(expr, {term: 2 + 3 * i for i, term in enumerate(terms)})
        return False if always_zero(example, first) is False else None
    verdict: bool | None = True
    factors = [factor_of(term, expr) for term in terms]
    for part in [*factors, substitute(expr, dict.fromkeys(terms, 0))]:
        try:
            tries = tries_needed(part)
            if any(value_at(part, k) != 0 for k in range(first, first + (tries or 30))):
                return False
        except (Undefined, TooBig):
            tries = None
        verdict = verdict if tries else None
    return verdict

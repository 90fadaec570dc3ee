"""Deciding whether a formula in n is zero, positive or negative for every n from some point on.

In a sum of terms c · n^k · b^n the largest term wins in the end. We work out an n beyond which it
outweighs all the terms against it together, and try every n below that.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import reduce

import sympy
from sympy import Expr

from ..errors import HanoiError
from .exact import factor_of, n, power, shape, substitute, terms_in, tries_needed, value_at
from .expression_tree import Written

MOST_TO_TRY = 400
EVIDENCE = 60  # values to try where no number of them would be a proof

Terms = dict[tuple[Expr, int], Expr]  # the c for each (b, k)


class Undecided(HanoiError):
    """Neither a proof nor a counterexample was found."""


def is_so(value: Expr, relation: str) -> bool:
    """Does this number stand in the relation to zero?"""
    if value == 0:
        return "=" in relation
    return ">" in relation if value > 0 else "<" in relation


def first_failure(expr: Expr, relation: str, first: int) -> int | None:
    """The least n from `first` on at which `expr relation 0` is false, or None if there is none."""
    if not expr.has(n):
        return None if is_so(value_at(expr, 0), relation) else first
    if relation == "=":
        tries = tries_needed(expr)
        last = first + tries if tries else None
    else:
        last = _settled_from(expr, first)
    for k in range(first, first + EVIDENCE if last is None else min(last, MOST_TO_TRY) + 1):
        if not is_so(value_at(expr, k), relation):
            return k
    if last is None or last > MOST_TO_TRY:
        raise Undecided("I cannot settle it for every n.")
    return None


def first_zero_divisor(written: Written, first: int) -> int | None:
    """The least n from `first` on at which it divides by zero. SymPy may have cancelled that."""
    divisors = [part.parts[1].expr for part in written.within() if part.form == "/"]
    for part in written.within():
        if part.form == "^" and part.parts[1].expr.is_negative:
            divisors.append(part.parts[0].expr)
    if any(map(terms_in, divisors)):
        raise Undecided("It divides by a term of the sequence, which might be zero.")
    zeros = {first_failure(divisor**2, ">", first) for divisor in divisors if divisor.has(n)}
    return min((k for k in zeros if k is not None), default=None)


def _settled_from(expr: Expr, first: int) -> int | None:
    """An n such that no later n gives a sign that has not been seen by then."""
    if shape(expr) is None:
        top, bottom = expr.as_numer_denom()
        expr = top * bottom  # which has the sign of their quotient
    if shape(expr) is None or not tries_needed(expr):
        return None
    if all(base > 0 for base, _ in _terms(expr)):
        return _outweighs_from(_terms(expr), max(first, 1))
    # A negative base swings from side to side, so take the even and the odd n separately.
    halves = [_terms(substitute(expr, {n: 2 * n + odd})) for odd in (0, 1)]
    return 2 * max(_outweighs_from(half, max(first, 1)) for half in halves) + 1


def _outweighs_from(terms: Terms, k: int) -> int:
    if not terms:
        return k
    base, degree = largest = max(terms)
    against = [  # for each, the logarithms in its ratio to the largest: a · n^j · r^n
        (_log(abs(c / terms[largest])), j - degree, _log(b / base))
        for (b, j), c in terms.items()
        if (c > 0) != (terms[largest] > 0)
    ]
    while k <= MOST_TO_TRY:
        all_shrink = all(j / k + r <= -1e-9 for _, j, r in against)
        total = sum(math.exp(min(1, a + j * math.log(k) + r * k)) for a, j, r in against)
        if all_shrink and total < 0.999:  # The margin is for rounding.
            break
        k += 1 + k // 4
    return k


def multiplied_out(expr: Expr) -> list[Expr]:
    """Its terms c · n^k · b^n, or the expression alone if it is no sum of those."""
    if expr == 0 or shape(expr) is None:
        return [expr]
    return [c * n**k * b**n for (b, k), c in _terms(expr).items()]


def _log(number: Expr) -> float:
    return float(sympy.log(number.evalf(30)))


def _terms(expr: Expr) -> Terms:
    """Multiplied out. The expression must have a `shape`."""
    one = sympy.S.One
    if not expr.has(n):
        return {(one, 0): expr} if expr != 0 else {}
    if expr == n:
        return {(one, 1): one}
    if expr.is_Pow and not expr.base.has(n):
        return {(power(expr.base, factor_of(n, expr.exp)), 0): value_at(expr, 0)}
    if expr.is_Add:
        return _collected(term for part in expr.args for term in _terms(part).items())
    factors = [_terms(expr.base)] * int(expr.exp) if expr.is_Pow else map(_terms, expr.args)
    return reduce(_product, factors)


def _product(left: Terms, right: Terms) -> Terms:
    return _collected(
        (((a * b).expand(), i + j), c * d)
        for (a, i), c in left.items()
        for (b, j), d in right.items()
    )


def _collected(terms: Iterable[tuple[tuple[Expr, int], Expr]]) -> Terms:
    sums: Terms = defaultdict(int)
    for kind, c in terms:
        sums[kind] += c.expand()
    return {kind: c for kind, c in sums.items() if c != 0}

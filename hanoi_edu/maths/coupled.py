"""Sequences that are defined by each other, turned into one recurrence for the first of them."""

from dataclasses import replace
from functools import cache
from typing import Any

import sympy
from sympy import Expr

from ..errors import HanoiError, TooBig
from .definition import Definition
from .exact import T, factor_of, is_linear, n, substitute, terms_in
from .notation import Notation

MOST_REACH = 4


class MissingStart(HanoiError):
    """Coupled sequences lack a starting value."""


def uncoupled(
    steps: dict[Any, tuple[Expr, int]], given: dict[Expr, Expr], notation: Notation
) -> Definition:
    """`steps` holds each sequence's step and the first n of its range, beginning with T's."""
    step, lag = _eliminated({sequence: step for sequence, (step, _) in steps.items()})
    order = Definition(step, ()).order
    starts = [int(term.args[0]) for term in given] or [0]
    lowest = min(starts)

    @cache
    def value(term: Expr) -> Expr:
        if term in given:
            return given[term]
        (step, since), k = steps[term.func], term.args[0]
        needs = {t: t.subs(n, k) for t in terms_in(step)}
        if k < since or any(t.args[0] < lowest for t in needs.values()):
            raise MissingStart(
                f"A start is missing: add a value for {notation.text(term)}, after a comma."
            )
        return substitute(step, {n: k} | {t: value(earlier) for t, earlier in needs.items()})

    # From here on, every equation that the elimination used is in force.
    settled = max(max(starts) + 1, lowest + MOST_REACH, *(k for _, k in steps.values())) + lag
    own = [int(term.args[0]) for term in given if term.func == T]
    values: dict[int, Expr] = {}
    for k in range(min(own, default=lowest), settled + order + MOST_REACH):
        try:
            values[k] = value(T(k))
        except MissingStart:
            if values or k >= settled:  # Until then, the sequence may not have begun.
                raise
    single = Definition(step, (), notation)
    while len(values) > max(order, 1) and single.apply(k, values) == values[k]:
        del values[k]
        k -= 1
    written = [(sequence(n), step) for sequence, (step, _) in steps.items()]
    return replace(
        single, given=tuple(values.items()), since=k + 1, system=(*written, *given.items())
    )


def _eliminated(steps: dict[Any, Expr]) -> tuple[Expr, int]:
    """T's own step by Cramer's rule, where x means "one term back"; and how far back that went."""
    x, sequences = sympy.Symbol("x"), list(steps)
    matrix, added = sympy.eye(len(steps)), []
    for row, step in enumerate(steps.values()):
        for term in terms_in(step):
            back, factor = n - term.args[0], factor_of(term, step)
            if not is_linear(step) or not factor.is_Rational:
                raise HanoiError("Coupled sequences must be linear, with numbers as coefficients.")
            if back > MOST_REACH:
                raise TooBig(f"Coupled sequences may reach back at most {MOST_REACH} terms.")
            matrix[row, sequences.index(term.func)] -= factor * x**back
        added.append(substitute(step, dict.fromkeys(terms_in(step), 0)))
    same_n = (sympy.eye(len(steps)) - matrix.subs(x, 0)).applyfunc(abs)
    if not (same_n ** len(steps)).is_zero_matrix:
        raise HanoiError("These sequences go round in a circle: one must use only earlier terms.")
    step = sum(-c * T(n - back) for (back,), c in sympy.Poly(matrix.det(), x).terms() if back)
    lag = 0
    for row, expr in enumerate(added):
        for (back,), c in sympy.Poly(matrix.cofactor(row, 0), x).terms():
            step, lag = step + c * substitute(expr, {n: n - back}), max(lag, back)
    return step, lag

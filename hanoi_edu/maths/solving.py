"""Closed forms from SymPy's `rsolve`, which is asked only what it can answer, and then checked.

Left to itself it takes a product of terms for a sum, answers 0 for n·T(n-2), and hangs on
T(n-1) + T(n-2) + T(n-3).
"""

from functools import lru_cache
from itertools import islice

import sympy
from sympy import Expr

from ..errors import HanoiError
from .definition import Definition
from .exact import T, factor_of, is_linear, n, shape, substitute, terms_in, tries_needed, value_at

MOST_ORDER = 4
MOST_ADDED_TERMS = 6


def linear_parts(recurrence: Definition) -> tuple[list[Expr], Expr]:
    """The coefficients of T(n-1), T(n-2), ..., and what is added to them."""
    step = recurrence.step
    coefficients = [factor_of(T(n - back), step) for back in range(1, recurrence.order + 1)]
    if not is_linear(step):
        raise HanoiError("it multiplies or divides by its own terms, so it is not linear")
    if any(c.has(n) for c in coefficients):
        raise HanoiError("its coefficients change with n, where SymPy's answer cannot be trusted")
    return coefficients, substitute(step, dict.fromkeys(terms_in(step), 0))


@lru_cache(maxsize=64)
def solved(recurrence: Definition) -> tuple[Expr | None, int, str]:
    """The closed form, the n from which it holds, and the reason if there is none."""
    try:
        return *_solve(recurrence), ""
    except HanoiError as reason:
        return None, recurrence.first, str(reason)


def _solve(recurrence: Definition) -> tuple[Expr, int]:
    order = recurrence.order
    coefficients, added = linear_parts(recurrence)
    last = max([recurrence.step_from - 1, *dict(recurrence.given)])
    if order:
        _require_easy(coefficients, added)
    values = dict(zip(range(recurrence.first, last + 1), recurrence.iterate()))
    starts = {k: values[k] for k in range(last - order + 1, last + 1)}
    formula = _rsolve(recurrence, added, starts) if order else added

    # Enough agreement to prove that the formula obeys the step for ever.
    tries = (tries_needed(formula) or 30) + (tries_needed(added) or 30) + order
    iterated = islice(recurrence.iterate(), last - recurrence.first + 1 + tries)
    wrong = [k for k, v in enumerate(iterated, recurrence.first) if value_at(formula, k) != v]
    if wrong and wrong[-1] > last - order:
        raise HanoiError("SymPy's answer disagrees with these values, so I have dropped it")
    if recurrence.summation and formula.is_polynomial(n):
        formula = sympy.factor(formula)  # as the books have it
    return formula, wrong[-1] + 1 if wrong else recurrence.first


def _require_easy(coefficients: list[Expr], added: Expr) -> None:
    if len(coefficients) > MOST_ORDER:
        raise HanoiError(f"it reaches back more than {MOST_ORDER} terms, where SymPy can hang")
    kinds = shape(added)
    if kinds is None or sum(degree + 1 for degree in kinds.values()) > MOST_ADDED_TERMS:
        raise HanoiError(
            f"what it adds is not a sum of up to {MOST_ADDED_TERMS} terms like n² or 2ⁿ"
        )
    numbers = [*coefficients, *(x if x.is_Rational else x**2 for x in kinds)]
    if not all(x.is_Rational and max(abs(x.p), x.q) <= 10**6 for x in numbers):
        raise HanoiError("its coefficients are not all fractions with at most six digits")
    hard = [(f, k) for f, k in _characteristic(coefficients).factor_list()[1] if f.degree() > 1]
    if sum(f.degree() * k for f, k in hard) > 2 or any(f.discriminant() < 0 for f, _ in hard):
        raise HanoiError("its formula would need complex numbers, or more than one square root")


def _rsolve(recurrence: Definition, added: Expr, starts: dict[int, Expr]) -> Expr:
    # rsolve crashes on an added n·2^n and can take minutes over n^5, so it gets only constants.
    varying = added if added.has(n) else sympy.S.Zero
    linear = sum(factor_of(term, recurrence.step) * term for term in terms_in(recurrence.step))
    try:
        general = sympy.rsolve(T(n) - linear - (added - varying), T(n))
        general += _particular(recurrence, varying) if varying else 0
        # rsolve can fit the starting values too, but is slow about it when there are roots.
        formula = _fitted(general, [value_at(general, k) - value for k, value in starts.items()])
    except HanoiError:
        raise
    except Exception:  # rsolve fails with errors of many kinds, or returns None.
        raise HanoiError("SymPy's rsolve could not solve it") from None
    return with_joined_powers(formula)


def _particular(recurrence: Definition, added: Expr) -> Expr:
    """One sequence that obeys the step, sought among the same kinds of term as are added."""
    roots = sympy.roots(_characteristic(linear_parts(recurrence)[0]))
    kinds = [
        n ** (roots.get(base, 0) + k) * base**n
        for base, degree in (shape(added) or {}).items()
        for k in range(degree + 1)
    ]
    trial = sympy.Add(*(c * kind for c, kind in zip(sympy.symbols(f"P:{len(kinds)}"), kinds)))
    earlier = {term: trial.subs(n, term.args[0]) for term in terms_in(recurrence.step)}
    gap = trial - recurrence.step.xreplace(earlier)
    return _fitted(trial, [gap.subs(n, k) for k in range(len(kinds))])


def _fitted(expr: Expr, equations: list[Expr]) -> Expr:
    """The expression, with the constants in it chosen to make the equations zero."""
    constants = sorted(expr.free_symbols - {n}, key=str)
    [values] = sympy.linsolve(equations, constants)
    if values.free_symbols & set(constants):
        raise HanoiError("SymPy's rsolve could not solve it")
    return expr.xreplace({c: sympy.radsimp(x).expand() for c, x in zip(constants, values)})


def _characteristic(coefficients: list[Expr]) -> sympy.Poly:
    return sympy.Poly([1, *(-c for c in coefficients)], sympy.Symbol("x"))


def with_joined_powers(formula: Expr) -> Expr:
    """4·2^n as 2^(n+2), the way it is written by hand."""
    terms = [(term, sympy.powsimp(term)) for term in sympy.Add.make_args(formula)]
    return sympy.Add(*(new if new.is_Pow or (-new).is_Pow else old for old, new in terms))

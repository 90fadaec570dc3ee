"""Whether one link of a chain follows from algebra, the recurrence and the hypothesis.

A bound is an equation with an unknown slack: T(n) ≥ x says T(n) = x + s, where s ≥ 0. So the
recurrence and the hypothesis can always be put in as equations. The link then holds if no slack
pulls the wrong way, and what is left has the right sign for every n.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice

import sympy
from sympy import Expr

from ...errors import HanoiError, TooBig
from ...maths.definition import Definition
from ...maths.exact import T, always_zero, factor_of, is_linear, n, substitute, terms_in, value_at
from ...maths.notation import Notation
from ...maths.signs import EVIDENCE, first_failure, is_so
from .claim import Claim
from .statements import general, shift_of

MOST_LENGTH = 300  # operations in an expression that the recurrence is put into
SLACK = {strict: sympy.Function(f"slack{strict}") for strict in (False, True)}
SPARE = {strict: sympy.Function(f"spare{strict}") for strict in (False, True)}

Counterexample = tuple[int, Expr, Expr]  # an n, and the two sides there


@dataclass(frozen=True)
class Basis:
    """What a link rests on. `assumed` has each term the hypothesis replaced, and its factor."""

    recurrence: bool = False
    assumed: tuple[tuple[Expr, Expr], ...] = ()


@lru_cache(maxsize=1024)
def holds(gap: Expr, relation: str, first: int) -> bool:
    """Is `gap relation 0` sure from n = `first` on, whatever T and the slacks are?"""
    if relation == "=":
        return bool(always_zero(gap, first))
    gap = gap if ">" in relation else -gap
    if not is_linear(gap):
        return False
    with suppress(HanoiError):
        is_strict = "=" not in relation
        for term in terms_in(gap):
            factor = factor_of(term, gap)
            if first_failure(factor, "=" if term.func == T else ">=", first) is not None:
                return False
            if term.func in (SLACK[True], SPARE[True]):
                is_strict = is_strict and first_failure(factor, ">", first) is not None
        rest = substitute(gap, dict.fromkeys(terms_in(gap), 0))
        return first_failure(rest, ">" if is_strict else ">=", first) is None
    return False


def _slack(kinds: dict[bool, sympy.FunctionClass], relation: str, index: Expr | int) -> Expr:
    if relation == "=":
        return sympy.S.Zero
    return kinds["=" not in relation](index) * (1 if ">" in relation else -1)


@dataclass(frozen=True)
class InductionStep:
    """The step to T(n + shift), for n from `first` on, which looks back as far as T(n + lowest)."""

    recurrence: Definition
    claim: Claim
    shift: int
    lowest: int
    first: int

    @property
    def goal(self) -> Expr:
        return T(n + self.shift)

    @cached_property
    def formula(self) -> Expr:
        """What the claim sets beside the goal."""
        return self.claim.at(n + self.shift)

    @property
    def base_cases(self) -> range:
        return range(self.claim.first, self.first + self.shift)

    def claim_text(self, j: int, notation: Notation) -> str:
        return self.claim.as_written(n + j, notation).text

    def same(self, a: Expr, b: Expr) -> bool:
        return sample(a) == sample(b) and holds(a - b, "=", self.first)

    @property
    def rule(self) -> Expr:
        """What the recurrence sets beside the goal."""
        return substitute(self.recurrence.step, {n: n + self.shift})

    def unfolded(self, index: Expr) -> Expr:
        r = self.recurrence
        return substitute(r.step, {n: index}) + _slack(SPARE, r.relation, index)

    def bases(self, gap: Expr, relation: str) -> Iterator[Basis]:
        """Each way in which `gap relation 0` follows, the plainest first."""
        gap = self.with_numbers(gap)
        versions = [gap]
        top = max(map(shift_of, general(gap)), default=self.lowest)
        for j in range(top, self.lowest + self.recurrence.order - 1, -1):
            if versions[-1].has(T(n + j)):
                if sympy.count_ops(versions[-1]) > MOST_LENGTH:
                    raise TooBig("The recurrence grows too long when it is put into itself.")
                versions.append(substitute(versions[-1], {T(n + j): self.unfolded(n + j)}))
        for version in versions:
            if holds(version, relation, self.first):
                yield Basis(version is not gap)
        for version in versions:
            earlier = [t for t in general(version) if shift_of(t) < self.shift]
            if earlier and holds(self._assuming(version, earlier), relation, self.first):
                factors = ((term, _unsigned(factor_of(term, version))) for term in earlier)
                yield Basis(version is not gap, tuple(x for x in factors if x[1] != 0))

    def _assuming(self, expr: Expr, terms: list[Expr]) -> Expr:
        relation = self.claim.relation
        return substitute(
            expr, {t: self.claim.at(t.args[0]) + _slack(SLACK, relation, t.args[0]) for t in terms}
        )

    def with_numbers(self, expr: Expr) -> Expr:
        """With what the recurrence says of T(0), T(1) and so on in their place."""
        fixed = [int(t.args[0]) for t in terms_in(expr) if not t.has(n)]
        values = values_of(self.recurrence, max(fixed) + 1) if fixed else {}
        return substitute(expr, {T(k): values[k] for k in fixed if k in values})

    def counterexample(self, left: Expr, relation: str, right: Expr) -> Counterexample | None:
        """An n and two values that do not stand in the relation, if the step is taken there."""
        if not terms_in(left) and not terms_in(right):
            with suppress(HanoiError):
                k = first_failure(left - right, relation, self.first)
                return None if k is None else (k, value_at(left, k), value_at(right, k))
        return _in_examples(self.recurrence, self.first, left, relation, right)


def step_to(recurrence: Definition, claim: Claim, shift: int, lowest: int) -> InductionStep:
    """It begins as soon as the hypothesis and the recurrence are to be had."""
    first = max(claim.first, _recurrence_holds_from(recurrence) - recurrence.order) - lowest
    return InductionStep(recurrence, claim, shift, lowest, first)


def refutation(recurrence: Definition, claim: Claim) -> Counterexample | None:
    """An n at which the claim itself fails, and its two sides there."""
    return _in_examples(recurrence, claim.first, T(n), claim.relation, claim.at(n))


@lru_cache(maxsize=64)  # A learner sends many attempts at one claim.
def _in_examples(
    recurrence: Definition, first: int, left: Expr, relation: str, right: Expr
) -> Counterexample | None:
    for values in _examples(recurrence):
        for k in range(first, first + (EVIDENCE if (left - right).has(n) else 1)):
            with suppress(HanoiError):
                a, b = (substitute(value_at(side, k), values) for side in (left, right))
                if not terms_in(a) + terms_in(b) and not is_so(value_at(a - b, 0), relation):
                    return k, a, b
    return None


@lru_cache(maxsize=16)
def _recurrence_holds_from(r: Definition) -> int:
    """A spare starting value may stand in for the step, or agree with it."""
    values = values_of(r, max([r.step_from, *(k + 1 for k, _ in r.given)]))
    later = [k for k in values if k >= r.first + r.order]
    differ = [k for k in later if not holds(values[k] - r.apply(k, values), r.relation, 0)]
    return max(differ) + 1 if differ else r.first + r.order


def _unsigned(factor: Expr) -> Expr:
    return -factor if factor.could_extract_minus_sign() else factor


@lru_cache(maxsize=1024)
def sample(expr: Expr) -> Fraction:
    """A number that stands for the expression: equal ones share it, and sums add up."""
    terms = {t: 10**9 + hash(t.args[0].subs(n, 999)) ** 3 for t in terms_in(expr)}
    for k in (23, 5, 2):  # the first at which it has a value of a workable size
        with suppress(HanoiError):
            parts = value_at(substitute(expr, terms), k).as_coefficients_dict().items()
            return sum((Fraction(c.p, c.q) * Fraction(float(x)) for x, c in parts), Fraction(0))
    raise TooBig("The numbers here grow too large.")


def values_of(r: Definition, end: int) -> dict[int, Expr]:
    """Each bound is cleared by an unknown amount."""
    values = r.iterate(T, lambda k: _slack(SPARE, r.relation, k))
    return dict(zip(range(r.first, min(end, r.first + 1_000)), values))


@lru_cache(maxsize=16)
def _examples(r: Definition) -> list[dict[Expr, Expr]]:
    """Sequences that obey the recurrence. A bound has many, of which we try two."""
    slacks = {"=": [0], "<": [1], ">": [1]}.get(r.relation, [0, 1])
    return [] if r.missing else [_example(r, slack) for slack in slacks]


def _example(r: Definition, slack: int) -> dict[Expr, Expr]:
    way = -1 if "<" in r.relation else 1
    values = {}
    with suppress(HanoiError):
        for k, value in enumerate(islice(r.iterate(T, lambda _: way * slack), EVIDENCE + 10)):
            values[T(r.first + k)] = value
    return values

"""The true counts that a formula or a recurrence is compared with, and how far they are known."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from math import log
from numbers import Rational
from typing import Any

from ..errors import HanoiError, TooBig, quoted
from ..maths.definition import Definition
from ..maths.exact import MOST_BITS, T, shape, tries_needed
from ..maths.notation import Notation
from ..maths.solving import linear_parts
from ..maths.typed_number import as_fraction
from ..puzzle.rules import Variant, require_variant
from ..puzzle.solution import RULE_ORDER, min_moves, moves_ignoring_twins, recursive_rule
from ..tracing.guard import Outcome, run_guarded

EVIDENCE = 40  # values to try where no number of them would be a proof
MOST_FROM_A_FUNCTION = 250  # values: more than any formula that can be read has terms
LARGEST_POWER = 10_000
LINES_FOR_A_FUNCTION = 300_000  # for all of its values together


@dataclass(frozen=True)
class Truth:
    """A sequence to compare with.

    Either it obeys some linear recurrence of this `order` or less, so that enough agreeing
    values are a proof, or it is known only up to `known_to`.
    """

    value: Callable[[int], Any]  # from `first` on
    at_zero: Any = 0  # None if it has no value there
    first: int = 1  # the first n that must be right
    what: str = "the fewest moves"
    known_to: int | None = None
    cut_short: str = ""  # why there are no more values
    achievable: Callable[[int], int] | None = None  # a well-known longer method
    by_search: bool = False
    order: int = RULE_ORDER
    notation: Notation = Notation()  # the learner's letter, and whether n counts divisions

    def in_letter(self, letter: str) -> "Truth":
        """For work that is in this letter. Where n is divided, k is for its exponent."""
        divisor = 0 if letter == "k" != self.notation.letter else self.notation.divisor
        return replace(self, notation=Notation("T", letter, divisor))

    def last_to_try(self, tries: int | None, first: int = 1) -> int:
        return self.known_to or first + max(tries or EVIDENCE, 12)

    def agreement(self, subject: str, proved: bool, last: int, freedom: int) -> tuple[str, str]:
        """The verdict and its words, when no difference was found up to n = `last`.

        With `freedom` numbers to choose, work can be made to fit that many values of anything.
        """
        notation = self.notation
        every = f"every {notation.letter}"
        powers = f" that is a power of {notation.divisor}" if notation.divisor else ""
        if not self.known_to:
            if proved:
                since = powers or f" from {self.first} on"
                return "correct", f"{subject} gives {self.what} for {every}{since}."
            return "undecided", (
                f"{subject} fits {every} that I tried, but I cannot show that it always will."
            )
        span = notation.at(self.first) + (f" to {notation.size(last)}" if last > 1 else "")
        fits = f"{subject} gives {self.what} for {span}"
        fits += f", at each {notation.letter}{powers}" if powers else ""
        if self.cut_short and last <= max(freedom, 3):
            return "undecided", f"{fits}, but that is too little to go on: {self.cut_short}"
        words = f"{fits}, which is as far as I compared."
        if self.by_search:  # Then nobody here knows the rest.
            words += " That is evidence, and not yet a proof."
        return "correct", words


Source = Variant | Definition | Callable[[int], Any]


def truth_of(variant: Source) -> Truth:
    if isinstance(variant, Definition):
        return _from_recurrence(variant)
    if callable(variant):
        return _from_function(variant)
    require_variant(variant)
    value = cache(partial(min_moves, variant))
    if recursive_rule(variant):
        return Truth(value, achievable=partial(moves_ignoring_twins, variant))
    reached = 0
    with suppress(TooBig):
        while reached < 12 and value(reached + 1):
            reached += 1
    known_to = reached or value(1)  # The second raises the refusal again.
    why = "the next tower is too big to search."
    return Truth(value, known_to=known_to, cut_short=why, by_search=True)


def _from_recurrence(recurrence: Definition) -> Truth:
    """Its values, by iteration. If it is linear, enough of them are a proof."""
    if lacking := [*range(1, recurrence.first), *recurrence.missing]:
        term = recurrence.notation.text(T(lacking[0]))
        raise HanoiError(f"To stand for the truth, this recurrence needs a value for {term}.")
    value = cache(lambda k: recurrence.values(k - recurrence.first + 1)[-1])
    truth = Truth(value, value(0) if recurrence.first <= 0 else None, what="the true values")
    if recurrence.notation.divisor:
        truth = replace(truth, first=recurrence.first, notation=recurrence.notation)
    with suppress(HanoiError):
        extra = linear_parts(recurrence)[1]
        if recurrence.given and shape(extra) and (added := tries_needed(extra)):
            settled = max(recurrence.step_from, recurrence.given[-1][0] + 1, recurrence.order)
            return replace(truth, order=settled + added)
    known_to = 0
    with suppress(HanoiError):
        while known_to < EVIDENCE:
            value(known_to + 1)
            known_to += 1
    return replace(truth, known_to=known_to or value(1), cut_short="I have no more of its values.")


def at_powers(source: Source, notation: Notation) -> Truth:
    """The truth for a recurrence that divides, which speaks only of the powers of its divisor."""
    if isinstance(source, Definition) and source.notation.divisor:
        return truth_of(source)
    count = source if callable(source) else truth_of(source).value
    most = round(log(LARGEST_POWER, notation.divisor))
    truth = _from_function(lambda k: count(notation.size(k)), most)
    why = truth.cut_short or "I tried no larger power."
    return replace(truth, first=0, notation=notation, cut_short=why)


def _from_function(function: Callable[[int], int], most: int = MOST_FROM_A_FUNCTION) -> Truth:
    """Its values from n = 1, until it fails or has used up its lines."""
    values: dict[int, Fraction | None] = {}

    def fill() -> str:
        for k in range(1, most + 1):
            result = function(k)
            if (value := _exact(result)) is None:
                return f"returns {quoted(result)}, where I need an exact number"
            values[k] = value
        return ""

    outcome = run_guarded(fill, LINES_FOR_A_FUNCTION, Outcome(minds_output=False))
    trouble = outcome.result
    if outcome.stopped:
        trouble = "takes too long"
    elif outcome.crash:
        trouble = f"stops with {outcome.crash.splitlines()[0].rstrip('.')}"
    k = len(values) + 1
    why = f"for n = {k} the function that gives the true counts {trouble}." if trouble else ""
    if not values:
        raise HanoiError(f"There is nothing to compare with: {why}")
    at_zero = _exact(run_guarded(partial(function, 0), LINES_FOR_A_FUNCTION // 10).result)
    values[0] = at_zero
    return Truth(values.__getitem__, at_zero, 1, "the true count", max(values), why)


def _exact(value: object) -> Fraction | None:
    is_unrounded = isinstance(value, float) and value.is_integer() and abs(value) < 2**50
    exact = as_fraction(value) if is_unrounded or isinstance(value, Rational) else None
    if exact is None or max(abs(exact.numerator), exact.denominator).bit_length() >= MOST_BITS // 2:
        return None
    return exact

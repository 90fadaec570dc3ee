"""What to say about each way in which a proof can fail."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ...errors import HanoiError, quoted
from ...maths.exact import T, n, terms_in
from ...maths.expression_tree import Written
from ...maths.notation import FLIPPED, SIGNS, Notation
from ...maths.signs import first_failure
from ..formula import brief
from .base import numbers_in, value_of
from .claim import implies, joined
from .links import InductionStep, holds, refutation, values_of
from .statements import Link, Statement
from .working import Working


class Fault(NamedTuple):
    verdict: str
    message: str  # which begins with what to do
    remark: str = ""  # for its row
    n: int | None = None
    needs_frame: bool = False  # A part is missing, or out of place.

    @property
    def is_sure(self) -> bool:
        return self.verdict not in ("undecided", "unreadable")

    def in_doubt(self, why: str = "") -> "Fault":
        if not self.is_sure:
            return self
        return self._replace(verdict="undecided", message=f"{self.message} {why}".strip())


def doubt(message: str, remark: str = "which I cannot place") -> Fault:
    return Fault("undecided", message, remark)


def unread(statement: Statement) -> Fault:
    message = f"Retype {quoted(statement.unread)}, which I could not read. {statement.why_unread}"
    return Fault("unreadable", message)


def false_link(step: InductionStep, link: Link, name: str, notation: Notation) -> Fault:
    def wrong(what: str, more: str, k: int | None = None) -> Fault:
        return Fault("wrong", f"Mend {name}, which {what}{more}", f"which {what}", k)

    found = step.counterexample(link.left.expr, link.sign, link.right.expr)
    if not found:
        steps = "smaller steps, each by the recurrence, the hypothesis or algebra"
        advice = f"Split {name} into {steps}. It may be right, but it is beyond me."
        return doubt(advice, "which I cannot decide")
    k, a, b = found
    says = f"it says that {brief(a)} {SIGNS[link.sign]} {brief(b)}."
    if not (link.left.expr.has(n) or link.right.expr.has(n)):
        decimals = [len(digits) for digits in re.findall(r"\.(\d+)", link.text)]
        if decimals and abs(a - b) * 10 ** min(decimals) < 1:
            return doubt(f"Keep it exact, as a fraction: {name} is rounded.", "which is rounded")
        if terms_in(link.gap) and step.recurrence.relation != "=":
            return wrong("does not follow", " from the recurrence and its start.")
        return wrong("is not so", f": {says}")
    if link.sign in "<>" and step.same(link.left.expr, link.right.expr):
        # Some people repeat the sign of the whole chain on each line.
        return doubt(f"Write “=” in {name}, which has equal sides.", "whose sides are equal")
    if way := _known_way(step, link):
        return wrong(f"is known only with “{SIGNS[way]}”", f", not with “{link.sign}”.")
    says = f". At {notation.letter} = {k} {says}"
    if link.sign != "=" and a != b and any(step.bases(link.gap, FLIPPED[link.sign[0] + "="])):
        return wrong("turns the wrong way", says, k)
    return wrong("does not follow", says + _what_would_follow(step, link, notation), k)


def _known_way(step: InductionStep, link: Link) -> str:
    """The sign that it needs, if it would be an equation were the bounds that it uses exact."""
    recurrence, claim = replace(step.recurrence, relation="="), replace(step.claim, relation="=")
    if any(replace(step, recurrence=recurrence, claim=claim).bases(link.gap, "=")):
        for way in (">=", "<="):
            if link.sign in ("=", way[0]) and any(step.bases(link.gap, way)):
                return way
    return ""


def later_start(step: InductionStep, link: Link) -> int | None:
    """The n from which a failed inequality does hold, if that is soon."""
    if link.sign == "=":
        return None
    starts = range(step.first + 1, step.first + 9)
    return next((m for m in starts if any(replace(step, first=m).bases(link.gap, link.sign))), None)


def _what_would_follow(step: InductionStep, link: Link, notation: Notation) -> str:
    if (m := later_start(step, link)) is not None:
        last = notation.text(T(m + step.shift - 1))
        return f" It holds from {notation.letter} = {m} on, which needs base cases up to {last}."
    if link.gap.has(step.goal):
        rule = notation.text(step.goal), SIGNS[step.recurrence.relation], notation.text(step.rule)
        return f" The recurrence says {' '.join(rule)}."
    if terms_in(link.gap) == [T(n + step.shift - 1)]:
        return f" The hypothesis is {step.claim_text(step.shift - 1, notation)}."
    return ""


def circular(step: InductionStep, name: str, notation: Notation) -> Fault:
    message = (
        f"Begin with what the recurrence says of {notation.text(step.goal)}, and then put the "
        f"hypothesis in. As it stands, {name} assumes what it should prove: the step is circular."
    )
    return Fault("wrong", message, "which assumes what it should prove")


def terse(working: Working, link: Link, name: str, notation: Notation) -> Fault:
    goal = notation.text(working.step.goal)
    if link.left.form == "sum" and not working.has_recurrence:
        advice = "Show the last two summands, and then put the hypothesis in for all but the last."
    elif link.gap.has(working.step.goal) and not working.has_recurrence:
        advice = (
            f"Begin with what the recurrence says of {goal}, and then put the hypothesis in. "
            "If this only states your goal, put “We want” before it."
        )
    else:
        advice = (
            "Write the line with the hypothesis put in: the recurrence's right side, with the "
            "formula in brackets in place of each earlier term. Tidy up after that."
        )
    return doubt(f"{advice} As it stands, {name} skips a line.", "which skips a line")


def no_arrival(working: Working, chains: list[Statement], notation: Notation) -> Fault:
    step = working.step
    wanted, goal = step.claim_text(step.shift, notation), notation.text(step.goal)
    reached = [(sign, side) for sign, side in working.reached() if side.form != "RHS"]
    if not reached:
        begin = f"{goal} {SIGNS[step.recurrence.relation]} …"
        message = f"Begin the step with “{begin}”. I found no chain from {goal}."
        # Links that never name the goal may be a whole step, with that much left understood.
        return Fault("undecided" if working.put_in else "unfinished", message)
    if any(joined(chain.signs) is None for chain in chains):
        return Fault("wrong", "Make every link point as the claim does: one turns the wrong way.")
    sign, side = max(reached, key=lambda x: _position(x[1], chains))
    if sign != "=" and not implies(sign, step.claim.relation):
        return Fault("unfinished", f"Make the chain show {wanted}. It shows only “{SIGNS[sign]}”.")
    with suppress(HanoiError):
        gap = side.expr - step.formula
        if not terms_in(gap) and first_failure(gap, step.claim.relation, step.first) is not None:
            return Fault("wrong", f"Make the chain show {wanted}. It ends on {quoted(side.text)}.")
    stops = f"The chain stops short, at {quoted(side.text)}."
    if not working.put_in:
        return Fault("unfinished", f"Next, put the hypothesis in for each earlier term. {stops}")
    fault = Fault("unfinished", f"Go on until the chain shows {wanted}. {stops}")
    return fault.in_doubt() if step.same(side.expr, step.formula) and len(chains) > 1 else fault


def wrong_summand(step: InductionStep, chains: list[Statement], notation: Notation) -> Fault | None:
    """The step begins with the shorter sum, adds something else, and never names the longer."""
    if not (step.recurrence.summation and chains) or any(step.shift in x.shifts for x in chains):
        return None
    before = T(n + step.shift - 1)
    added, true = chains[0].sides[0].expr - before, step.rule - before
    if added == 0 or terms_in(added) or step.same(added, true):
        return None
    message = f"Add the next summand, which is {notation.text(true)}, not {notation.text(added)}."
    return Fault("wrong", message).in_doubt() if 0 in chains[0].noted else Fault("wrong", message)


def _position(side: Written, chains: list[Statement]) -> int:
    return [x for chain in chains for x in chain.sides].index(side)


def no_base(step: InductionStep, k: int, lines: list[Statement], notation: Notation) -> Fault:
    term, letter = notation.text(T(k)), step.recurrence.notation.letter
    model = f"{term} = [its value] {SIGNS[step.claim.relation]} [the formula at {letter} = {k}]"
    lines = [line for line in lines if not line.is_in_words]
    numbers = [x for line in lines if set(line.numbers) <= {k} for x in numbers_in(line)]
    formula = step.claim.written.text
    may_be_formula = [x for x in numbers if x.parts or x.expr != value_of(step, k)]
    about_k = [line for line in lines if line.numbers == [k] or step.recurrence.summation]
    is_compared = any(len(numbers_in(line)) > 1 for line in about_k)
    if is_compared or any(x.expr == step.claim.at(k) for x in may_be_formula):
        message = f"Write {model}. I need to see both: the value, and {formula} with {k} put in."
        return Fault("undecided", message, n=k)
    message = f"Write {model}. The base case for {term} is missing, or only half done."
    if len(step.base_cases) > 1:
        first = notation.text(T(step.base_cases.stop))
        message += f" The step begins at {first}, so there must be {len(step.base_cases)}."
    return Fault("unfinished", message, n=k)


def false_base(step: InductionStep, notation: Notation) -> Fault | None:
    recurrence, claim = step.recurrence, step.claim
    stands = "Check the claim and its start, since the proof has nothing to stand on"
    if missing := [*range(claim.first, recurrence.first), *recurrence.missing]:
        words = f"the recurrence gives no value for {notation.text(T(missing[0]))}"
        return Fault("wrong base case", f"{stands}: {words}.", words)
    for k, value in values_of(recurrence, step.base_cases.stop).items():
        if k in step.base_cases and not holds(value - claim.at(k), claim.relation, 0):
            known = f"is known only to be {SIGNS[recurrence.relation]}" if terms_in(value) else "is"
            words = f"{notation.text(T(k))} {known} {brief(value_of(step, k))}"
            words += f", but the formula gives {brief(claim.at(k))}"
            return Fault("wrong base case", f"{stands}: {words}.", words, k)
    return None


def false_claim(step: InductionStep, notation: Notation) -> Fault | None:
    """Whatever the links say, the claim itself may be seen to fail."""
    found = refutation(step.recurrence, step.claim)
    if not found:
        return None
    k, value, claimed = found
    verb = "is" if step.recurrence.relation == "=" else "can be"
    words = f"{notation.text(T(k))} {verb} {brief(value)}, and the formula gives {brief(claimed)}"
    return Fault("wrong", f"Mend the claim, which is false: {words}.", n=k)

"""From the equations in a text to one recurrence: which is the step, and which are its starts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import sympy
from sympy import Expr

from ...errors import HanoiError, TooBig, quoted
from ..coupled import uncoupled
from ..definition import Definition
from ..exact import T, always_zero, factor_of, n, power, substitute, terms_in, value_at
from ..logarithms import PowersReader, divisor_in, in_exponents
from ..notation import FLIPPED, Notation
from ..parsing import Reader, is_a_name, split_range
from ..plain_signs import require_text
from ..sums import SIGN_OF_A_SUM, read_sum
from .equations import EXAMPLE, NAME, Equation, read_equations
from .prose import EDGE, undressed

MOST_SEQUENCES = 3


def read_definition(text: object, bounds: bool = False, answer: int = 0) -> Definition:
    """With `bounds`, it may be an inequality. Of coupled sequences, `answer` is the one wanted."""
    typed = undressed(require_text(text))
    try:
        definition = _read(typed, answer)
    except HanoiError as error:
        for mended in _repairs(" ".join(typed.replace("\n", ", ").split()).strip(", ")):
            if _can_be_read(mended):
                raise HanoiError(f"{error} I could read {quoted(mended, 200)}.") from None
        raise
    if not bounds and (definition.relation != "=" or definition.bounds):
        raise HanoiError("This is a bound, which check_proof can use. Here I need equations.")
    return definition


def _can_be_read(text: str) -> bool:
    with suppress(HanoiError):
        return _read(text).order > 0
    return False


def _repairs(text: str) -> Iterator[str]:
    """Ways to mend the text. One is offered only if it can then be read."""
    bracketed = re.sub(r"(?<![^\W\d_])([^\W\d_])_?([nk](?:[-+]\d)?|\d)(?![\w(])", r"\1(\2)", text)
    for mended in (text, bracketed):
        yield re.sub(rf"(?<=[\d)}}]) (?={NAME}[(\[_][^=,]{{1,7}}=)", ", ", mended)


@lru_cache(maxsize=64)  # An exercise reads its recurrence at every attempt.
def _read(text: str, answer: int = 0) -> Definition:
    if SIGN_OF_A_SUM.search(text):
        return _from_a_sum(text)
    if found := re.search(r"(?:Θ|\bO|Theta) ?\(([^()]*)\)", text.partition("=")[2]):
        raise HanoiError(f"Give the work exactly: write {found[1]} in place of {found[0]}.")
    equations = sorted(read_equations(text), key=lambda equation: not equation.is_general)
    if 0 < answer < len(equations):
        equations.insert(0, equations.pop(answer))
    reader, (divisor, letter) = Reader(), divisor_in(text) or (0, "")
    if divisor:
        reader = PowersReader(divisor, letter, knows_the_base=True)
    for equation in equations:
        if divisor:
            equation.conditions = [in_exponents(x, divisor) for x in equation.conditions]
        equation.read(reader)
    if len(reader.names) > MOST_SEQUENCES:
        raise TooBig(f"The limit is {MOST_SEQUENCES} sequences that are defined by each other.")
    notation = Notation(reader.names[0] if reader.names else "T", reader.letter or "n", divisor)
    rules = _rules_among(equations, is_coupled=len(reader.names) > 1)
    steps, relation = _steps(rules, notation)
    starts = [equation for equation in equations if equation not in rules]
    given, loose = _starting_values(starts, *steps[T], relation, notation)
    for sequence, (step, since) in steps.items():
        for term in terms_in(step):
            if term.has(n) and term.func not in steps:
                raise HanoiError(f"Nothing says what {notation.text(term)} is. Add a step for it.")
            if not term.has(n) and (term not in given or loose):
                name = notation.text(term)
                raise HanoiError(f"The step uses {name}. Give its value, after a comma.")
        steps[sequence] = substitute(step, given), since
    if len(reader.names) > 1:
        if any(equation.sign != "=" for equation in equations):
            raise HanoiError("Coupled sequences must be given by equations.")
        return uncoupled(steps, given, notation)
    step, since = steps[T]
    values = tuple(sorted((int(term.args[0]), value) for term, value in given.items()))
    if rules[0].is_else and values:  # "otherwise" is for whatever the starts leave.
        since = values[-1][0] + 1
    return Definition(step, values, notation, since=since, relation=relation, bounds=tuple(loose))


def _from_a_sum(text: str) -> Definition:
    said = split_range(text.replace(EDGE, " ").strip(" .\n"))[0]
    *left, right = said.split("=")
    reader = Reader()
    if len(left) > 1 or not all(is_a_name(x, reader) for x in left):
        raise HanoiError("Give the sum alone, as in “S(n) = 1 + 2 + … + n”. It needs no start.")
    summation, letter = read_sum(right)
    first, name = summation.first, reader.names[0] if reader.names else "S"
    given = ((first, value_at(summation.summand, first)),)
    return Definition(
        T(n - 1) + summation.summand, given, Notation(name, letter), summation=summation
    )


def _rules_among(equations: list[Equation], is_coupled: bool) -> list[Equation]:
    """A step uses other terms. So that there is one, a formula with no condition may count."""
    rules, formulas = [], []
    for equation in equations:
        if not equation.has_n:
            continue
        if len(terms_in(sympy.Tuple(*equation.sides))) > 1 or terms_in(equation.sides[-1]):
            rules.append(equation)
        elif not equation.points() and not equation.is_else:
            formulas.append(equation)
    return rules + formulas if is_coupled or not rules else rules


def _steps(rules: list[Equation], notation: Notation) -> tuple[dict[Any, tuple[Expr, int]], str]:
    """Each sequence's step, with the first n of its range; and the sign of the last step."""
    steps = {}
    for equation in rules:
        latest, step, relation = _step(equation.sides, equation.sign, notation)
        if latest.func in steps or equation.points():
            raise _not_one_step(equation)
        steps[latest.func] = step, max(equation.range_starts(int(latest.args[0] - n)), default=0)
    if T not in steps:
        raise _not_one_step(None)
    return steps, relation


def _starting_values(
    equations: list[Equation], step: Expr, since: int, relation: str, notation: Notation
) -> tuple[dict[Expr, Expr], list[int]]:
    """The value of each term, and the indices of those that are only bounded by it."""
    order = max([1, *(int(n - term.args[0]) for term in terms_in(step) if term.has(n))])
    given: dict[Expr, Expr] = {}
    loose = []
    for equation in equations:
        points = equation.points(order, since) if equation.has_n else [0]
        if not points:
            raise _not_one_step(equation)
        for k in points:
            for term, value in _values_at(k, equation, relation):
                if equation.sign != "=":
                    loose.append(int(term.args[0]))
                if given.get(term, value) != value:
                    raise HanoiError(
                        f"The starting values contradict each other: {notation.text(term)} is "
                        "given twice. Drop one of them."
                    )
                given[term] = value
    return given, loose


def _values_at(k: int, equation: Equation, relation: str) -> list[tuple[Expr, Expr]]:
    """One equation may give several terms, as F(0) = F(1) = 1 does."""
    *lefts, right = (value_at(side, k) for side in equation.sides)
    terms = [left for left in lefts if terms_in(left) == [left]]
    if not terms or terms_in(right) or set(lefts) - {*terms, right}:
        raise HanoiError(f"Write a starting value like T(0) = 0, not {quoted(equation.text)}.")
    if equation.sign not in ("=", relation):
        raise HanoiError(f"{quoted(equation.text)} needs “=”, or the same sign as the step.")
    return [(term, right) for term in terms]


def _not_one_step(equation: Equation | None) -> HanoiError:
    about = f"I cannot place {quoted(equation.text)}. " if equation else ""
    return HanoiError(
        f"{about}I need exactly one step for all large n, and starting values, like '{EXAMPLE}'."
    )


def _step(sides: list[Expr], sign: str, notation: Notation) -> tuple[Expr, Expr, str]:
    """The latest term; and what T(n) is, or is bounded by, when that term is called T(n)."""
    left, right = sides[0], sides[-1]
    terms = [term for side in (left, right) for term in terms_in(side) if term.has(n)]
    if not terms:
        raise HanoiError(f"The step must relate T(n) to earlier terms, like '{EXAMPLE}'.")
    latest = max(terms, key=lambda term: term.args[0] - n)
    if left.has(latest) and right.has(latest):
        raise HanoiError(
            f"{notation.text(latest)} stands on both sides, so it is defined by itself. "
            f"The right side may use only earlier terms, "
            f"such as {notation.text(latest.subs(n, n - 1))}."
        )
    if not all(always_zero(side - right, 1) for side in sides[1:-1]):
        raise HanoiError("The parts of that chain are not equal. Give one equation for the step.")
    factor = factor_of(latest, left - right)
    if terms_in(factor) or factor == 0 or (sign != "=" and not factor.is_Rational):
        raise HanoiError(f"Write the step with {notation.text(latest)} alone on the left.")
    step = substitute(right - left, {latest: 0}) * power(factor, sympy.S.NegativeOne)
    relation = sign if sign == "=" or factor > 0 else FLIPPED[sign]
    return latest, substitute(step, {n: 2 * n - latest.args[0]}), relation

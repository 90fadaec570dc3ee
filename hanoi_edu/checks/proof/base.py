"""Whether a base case sets the term's value beside the formula's."""

from sympy import Expr

from ...maths.exact import T, terms_in, value_at
from ...maths.expression_tree import Written
from ...maths.notation import FLIPPED
from .claim import implies, joined
from .links import InductionStep, values_of
from .statements import NAMED_SIDES, Statement

SUM, PRODUCT = ("+", "-"), ("*", "beside", "/")


def value_of(step: InductionStep, k: int) -> Expr | None:
    """What the recurrence makes T(k), or the bound that it sets on it."""
    value = values_of(step.recurrence, k + 1).get(k)
    return None if value is None else value.subs(dict.fromkeys(terms_in(value), 0))


def numbers_in(chain: Statement) -> list[Written]:
    return [x for x in chain.sides if not terms_in(x.expr) and x.form not in NAMED_SIDES]


def is_compared(step: InductionStep, k: int, lines: list[Statement]) -> bool:
    """The two may be in one chain, or the formula may be worked out in a chain of its own."""
    is_a_sum = step.recurrence.summation is not None  # which may have no name
    is_named = any(line.is_in_words and line.numbers == [k] for line in lines)
    lines = [line for line in lines if not line.is_in_words and not line.is_general]
    apart = [x for line in lines if _is_arithmetic(line) for x in _worked_out(line)]
    for line in lines:
        needs_no_label = is_a_sum and line.at is None
        is_labelled = not line.numbers and (line.at == k or is_named or needs_no_label)
        is_about_k = is_labelled or any(side.expr == T(k) for side in line.sides)
        if is_about_k and _points_as_the_claim(line, step):
            sides = numbers_in(line) if line.numbers else _worked_out(line)
            values = [x for x in numbers_in(line) if _is_the_value(x, step, k)]
            formulas = [x for x in sides + apart if _is_the_formula(x, step, k)]
            if any(value is not formula for value in values for formula in formulas):
                return True
    return False


def _is_the_value(side: Written, step: InductionStep, k: int) -> bool:
    """A number, or in a sum its first summand."""
    summation = step.recurrence.summation
    is_a_summand = summation is not None and _is_worked_from(side, summation.written, k)
    return side.expr == value_of(step, k) and (_is_plain(side) or is_a_summand)


def _is_plain(side: Written) -> bool:
    return not side.parts or (side.form in ("minus", "/") and all(map(_is_plain, side.parts)))


def _is_the_formula(side: Written, step: InductionStep, k: int) -> bool:
    """A bare number does not show which formula gave it: at 0, nearly all of them give 0."""
    formula = step.claim.written.bare
    is_bare = formula.parts and not side.bare.parts
    if is_bare and (step.claim.relation == "=" or side.expr == 0):
        return False
    return _is_worked_from(side, formula, k)


def _is_worked_from(side: Written, formula: Written, k: int) -> bool:
    """Is it the formula at n = k, with some parts worked out, and any + 0 or × 1 left off?"""
    side, formula = side.bare, formula.bare
    if side.expr != value_at(formula.expr, k):
        return False
    if _is_plain(side):
        return True
    if formula.form not in SUM + PRODUCT:
        pairs = zip(side.parts, formula.parts)
        return side.form == formula.form and all(_is_worked_from(a, b, k) for a, b in pairs)
    forms, neutral = (SUM, 0) if formula.form in SUM else (PRODUCT, 1)
    unused = _pieces(formula, forms)
    for way, piece in _pieces(side, forms):
        fitting = [x for x in unused if x[0] == way and _is_worked_from(piece, x[1], k)]
        if not fitting:
            return False
        unused.remove(fitting[0])
    return all(value_at(piece.expr, k) == neutral for _, piece in unused)


def _pieces(whole: Written, forms: tuple[str, ...]) -> list[tuple[int, Written]]:
    """Its summands or its factors, each with -1 if it is taken away or divided by."""
    if whole.bare.form not in forms:
        return [(1, whole)]
    left, right = whole.bare.parts
    way = -1 if whole.bare.form in "-/" else 1
    return [*_pieces(left, forms), *((way * x, piece) for x, piece in _pieces(right, forms))]


def _points_as_the_claim(line: Statement, step: InductionStep) -> bool:
    way = joined(line.signs)
    if way and terms_in(line.sides[-1].expr):  # It is written from the formula to the term.
        way = FLIPPED[way]
    return way == "=" or implies(way, step.claim.relation)


def _is_arithmetic(line: Statement) -> bool:
    return not line.numbers and joined(line.signs) == "="


def _worked_out(line: Statement) -> list[Written]:
    """The sides that may be the formula's. A lone number is one only if it is called RHS."""
    is_named = any(side.form == "RHS" for side in line.sides)
    return [side for side in numbers_in(line) if side.parts or is_named]

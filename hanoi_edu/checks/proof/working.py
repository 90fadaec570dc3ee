"""Whether a step shows its working.

If the claim is true, even "T(k+1) = the formula" follows from the recurrence and the hypothesis. So
truth cannot tell a real step from a circular one, and we look at how the sides are written. Where
a·T(k) disappears, some of the summands on the other side must add up to a·(the formula at k):

    3T(k) + 2  =  3(3^k - 1) + 2  or  3^(k+1) - 3 + 2,  but not  3^(k+1) - 1  or  3^(k+1) - 1 + 0

Padding could make the goal look like that, so the side may have no more summands than putting the
hypothesis in gives. And where the bare goal looks like that, the recurrence must be written out.
"""

from fractions import Fraction

from sympy import Add, Expr

from ...maths.exact import factor_of, n, substitute, terms_in
from ...maths.expression_tree import Written
from ...maths.notation import FLIPPED, Notation
from ...maths.signs import multiplied_out
from .claim import implies, joined
from .links import Basis, InductionStep, sample
from .statements import Link, general

MOST_SUMMANDS = 12

Piece = tuple[Expr, Expr]  # a term that the hypothesis replaces, and its factor


def summands(side: Written) -> list[Expr]:
    """As they were written, with nothing collected. Only a constant is multiplied in."""
    if side.form == "brackets":
        return summands(side.parts[0])
    if side.form == "minus":
        return [-x for x in summands(side.parts[0])]
    if side.form in ("+", "-"):
        left, right = map(summands, side.parts)
        return left + (right if side.form == "+" else [-x for x in right])
    if side.form in ("*", "beside", "/"):
        a, b = side.parts
        if b.expr.is_number:
            return [x / b.expr if side.form == "/" else x * b.expr for x in summands(a)]
        if a.expr.is_number and side.form != "/":
            return [a.expr * x for x in summands(b)]
    return [side.expr]


def _sums(parts: list[Expr]) -> set[Fraction]:
    """A sample of each sum that some of the parts make."""
    sums: set[Fraction] = set()
    for part in map(sample, parts[:MOST_SUMMANDS]):
        sums |= {part, *(part + x for x in sums)}
    return sums


class Working:
    """The links of a step that have been earned, taken in order."""

    def __init__(self, step: InductionStep) -> None:
        self.step = step
        self.earned: list[Link] = []
        self.has_recurrence = False
        self.put_in: set[Piece] = set()

    def earn(self, link: Link, basis: Basis) -> list[str]:
        """What a true link rests on, or nothing if it takes for granted what is to be shown."""
        grounds = ["recurrence"] if basis.recurrence else []
        if any(map(self._shows_the_last_summand, (link.left, link.right))):
            self.has_recurrence = True
        if self._follows_from_above(basis):
            grounds = ["lines above"]
        elif basis.assumed:
            ways = (link.left, link.right), (link.right, link.left)
            if not any(self._shows_the_hypothesis(*sides, basis) for sides in ways):
                return []
            grounds.append("hypothesis")
        self.has_recurrence = self.has_recurrence or basis.recurrence
        self.put_in.update(basis.assumed)
        self.earned.append(link)
        return grounds or ["algebra"]

    def _shows_the_last_summand(self, side: Written) -> bool:
        """1 + 2 + … + k + (k + 1) is the recurrence, written out."""
        sums = [part for part in side.within() if part.form == "sum"]
        return side.expr == self.step.goal and len(sums) > 1

    def _follows_from_above(self, basis: Basis) -> bool:
        is_put_in = bool(basis.assumed) and self.put_in.issuperset(basis.assumed)
        return is_put_in and (self.has_recurrence or not basis.recurrence)

    def _shows_the_hypothesis(self, before: Written, after: Written, basis: Basis) -> bool:
        pieces, parts = set(basis.assumed), summands(after)
        room = sum(len(self._formula_at(term, factor)) for term, factor in pieces)
        if len(parts) > room + len(self._beside_the_terms(before, basis)):
            return False
        if basis.recurrence and not self.has_recurrence:
            looks_like_goal = all(self._found(self._formula_at(self.step.goal), pieces))
            wholes = {Fraction(0)}  # All the pieces together, each added or taken away.
            for term, factor in pieces:
                piece = sample(factor * self.step.claim.at(term.args[0]))
                wholes = {whole + sign * piece for whole in wholes for sign in (1, -1)}
            if looks_like_goal or not wholes & _sums(parts):
                return False
        return all(self._found(parts, pieces))

    def _beside_the_terms(self, before: Written, basis: Basis) -> list[Expr]:
        """The summands that putting the hypothesis in leaves as they are."""
        parts = summands(before)
        if basis.recurrence:
            rule = Add.make_args(self.step.recurrence.step)
            parts += [substitute(x, {n: n + self.step.shift}) for x in rule]
        return [x for part in parts if not terms_in(part) for x in multiplied_out(part)]

    def _formula_at(self, term: Expr, factor: Expr | int = 1) -> list[Expr]:
        """The summands of the formula for this term, each multiplied out."""
        parts = [substitute(x, {n: term.args[0]}) for x in summands(self.step.claim.written)]
        return [x for part in parts for x in multiplied_out(factor * part)]

    def _found(self, parts: list[Expr], pieces: set[Piece]) -> list[bool]:
        """For each piece, whether some of the parts add up to what the hypothesis makes of it."""
        sums = _sums(parts)
        wanted = [sample(factor * self.step.claim.at(term.args[0])) for term, factor in pieces]
        return [x in sums or -x in sums for x in wanted]

    def is_circular(self, links: list[Link]) -> bool:
        """Do they name the goal, and show no trace of an earlier term or of its formula?"""
        sides = [side for link in links for side in (link.left, link.right)]
        if {term for side in sides for term in general(side.expr)} != {self.step.goal}:
            return False
        rule = self.step.rule
        pieces = {(term, factor_of(term, rule)) for term in general(rule)}
        return len(links) == 1 or not any(all(self._found(summands(x), pieces)) for x in sides)

    def reached(self) -> list[tuple[str, Written]]:
        """Each side that the earned links lead to from the goal, and how the goal stands to it."""
        both_ways = [*self.earned, *(Link(b, FLIPPED[s], a) for a, s, b in self.earned)]
        found = [("=", x.left) for x in both_ways if x.left.expr == self.step.goal][:1]
        for so_far, here in found:  # The list grows as it is read.
            for left, sign, right in both_ways:
                whole = joined([so_far, sign])
                if whole and (whole, right) not in found and self.step.same(here.expr, left.expr):
                    found.append((whole, right))
        return found

    def has_arrived(self) -> bool:
        """Does a path give the claim, and end on the formula, written out and tidied?"""
        if not (self.has_recurrence and self.put_in):
            return False
        goal = self.step.claim.as_written(self.step.goal.args[0], Notation()).right
        is_nothing_to_collect = all(self._found(summands(goal), self.put_in))
        return any(
            implies(sign, self.step.claim.relation)
            and side.form != "RHS"
            and not terms_in(side.expr)
            and self.step.same(side.expr, self.step.formula)
            and (is_nothing_to_collect or not all(self._found(summands(side), self.put_in)))
            for sign, side in self.reached()
        )

"""Sums, with dots or with ∑. A sum is the recurrence S(n) = S(n − 1) + its last summand."""

import re
from dataclasses import dataclass

import sympy
from sympy import Expr

from ..errors import HanoiError, quoted
from .exact import T, always_zero, n, substitute, terms_in, value_at
from .expression_tree import Written
from .parsing import Reader

SIGN_OF_A_SUM = re.compile("[…∑]")
REACH = 10  # how far from 0 a sum may begin, and how far from n it may end
BRACKETS = "Put a long summand in brackets, as in 1 + 3 + … + (2n - 1)"
DOTS = Written(sympy.S.Zero, "…")
Summands = list[tuple[str, Written]]  # each with its sign


@dataclass(frozen=True)
class Summation:
    """S(n) adds up `summand`, from n = `first` on."""

    summand: Expr
    first: int
    written: Written  # the summand, as the learner wrote it


class SumReader(Reader):
    """Reads a sum as a term: S(k), or S(k + 1). With no `summation`, the first sum defines it."""

    def __init__(self, reader: Reader, summation: Summation | None) -> None:
        super().__init__(reader.names, reader.meanings)
        self.summation = summation

    def _expression(self) -> Written:
        parts = [("+", self._summand())]
        while sign := self._take("+", "-"):
            parts.append((sign, self._summand()))
        if dots := [i for i, (_, part) in enumerate(parts) if part is DOTS]:
            parts[: dots[-1] + 2] = [("+", self._dotted(parts, dots[0], dots[-1]))]
        total = parts[0][1]
        for sign, part in parts[1:]:
            total = self._if_one_more(self._added(total, sign, part))
        return total

    def _summand(self) -> Written:
        return DOTS if self._take("…") else self._term()

    def _if_one_more(self, total: Written) -> Written:
        """S(k) written out, and then the next summand, is S(k + 1) written out."""
        terms = terms_in(total.expr)
        is_written_out = any(part.form == "sum" for part in total.within())
        if not (self.summation and is_written_out and len(terms) == 1):
            return total
        [term] = terms
        following = substitute(self.summation.summand, {n: term.args[0] + 1})
        is_next = _same(total.expr, term + following)
        return Written(T(term.args[0] + 1), "sum", (total,)) if is_next else total

    def _dotted(self, parts: Summands, start: int, end: int) -> Written:
        """The summands up to the first one after the dots."""
        last = parts[end + 1 : end + 2] if self.summation else parts[end + 1 :][-1:]
        if start == 0 or start != end or not any(x.expr.has(n) for _, x in last):
            raise self._error(f"Give the first summands, the dots, and the general one. {BRACKETS}")
        values = [x.expr if sign == "+" else -x.expr for sign, x in parts]
        leading, general = values[:start], values[end + 1]
        if not self.summation:
            self.summation = Summation(values[-1], self._start(values[-1], leading), parts[-1][1])
        summand, first = self.summation.summand, self.summation.first
        shifts = [
            j for j in range(-REACH, REACH) if _same(general, substitute(summand, {n: n + j}))
        ]
        if not _fits(summand, first, leading) or len(shifts) != 1:
            raise self._error(f"Its summands are not the claim's, in their order. {BRACKETS}")
        if parts[start][0] == "-" and not value_at(summand, first + start).is_negative:
            raise self._error("The next summand is not taken away, so put + before the dots")
        whole = parts[0][1]
        for sign, part in parts[1 : end + 2]:
            whole = self._added(whole, sign, part)
        return Written(T(n + shifts[0]), "sum", (whole,))

    def _start(self, general: Expr, leading: list[Expr]) -> int:
        starts = [k for k in range(REACH) if _fits(general, k, leading)]
        if len(starts) != 1:
            why = "They could begin in several places" if starts else "They are not"
            raise self._error(
                f"The first summands must be what the last gives for {self.letter} = 1, 2, … or "
                f"from some other start. {why}, and I will not guess. Mend it, or use Σ"
            )
        return starts[0]

    def _atom(self) -> Written:
        if not self._take("∑"):
            return super()._atom()
        letter, low, high = self.tokens[-2], *self._limits()
        outer = self.letter, self.meanings
        self.letter, self.meanings = letter, {}  # Inside, its own letter is the variable.
        body = self._term()
        self.letter, self.meanings = outer
        if not low.expr.is_Integer or terms_in(body.expr):
            raise self._error("A sum must begin at a whole number, and hold no term of a sequence")
        if not self.summation and (last := high.expr - n).is_Integer:
            summand = substitute(body.expr, {n: high.expr})
            self.summation = Summation(summand, int(low.expr - last), body)
        lag = low.expr - self.summation.first if self.summation else 0
        index = high.expr - lag
        is_ours = self.summation and _same(
            substitute(body.expr, {n: n + lag}), self.summation.summand
        )
        if not is_ours or not (index.is_Integer or (index - n).is_Integer):
            raise self._error("I can follow one sum, that ends at the variable or near it")
        whole = Written(T(index), "sigma", (Written(n, letter), low.bare, high.bare, body))
        return Written(T(index), "sum", (whole,))

    def _limits(self) -> tuple[Written, Written]:
        """`respelt` has put them as {i}{1}{n}."""
        if self.tokens[-3::2] != ["}", "{"]:
            raise self._error("Give Σ its limits, as in Σ_{i=1}^{n} i^2")
        del self.tokens[-3:]
        low = self._atom()
        is_a_letter = self._next().isalpha()  # which is no sequence, even if a bracket follows
        return low, self._variable(self.tokens.pop()) if is_a_letter else self._atom()


def _same(a: Expr, b: Expr) -> bool:
    return bool(always_zero(a - b, 2 * REACH))


def _fits(summand: Expr, first: int, leading: list[Expr]) -> bool:
    try:
        return all(value_at(summand, k) == x for k, x in enumerate(leading, first))
    except HanoiError:  # It has no value there.
        return False


def read_sum(text: str) -> tuple[Summation, str]:
    """The sum that is all of this text, and its letter."""
    sums = SumReader(Reader(), None)
    if sums.read(text).expr != T(n) or not sums.summation:
        raise HanoiError(f"I need one sum and no more, not {quoted(text.strip())}. {BRACKETS}.")
    return sums.summation, sums.letter or "n"

"""Expressions written out, as plain text and as LaTeX, in the learner's own letters."""

from collections.abc import Callable
from dataclasses import dataclass

import sympy
from sympy import Expr
from sympy.core.function import AppliedUndef
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from .exact import T, factor_of, n

SIGNS = {"=": "=", "<=": "≤", ">=": "≥", "<": "<", ">": ">"}
FLIPPED = {"=": "=", "<=": ">=", ">=": "<=", "<": ">", ">": "<"}


class _LatestFirst(StrPrinter):
    """Writes T(n-1) + T(n-2) + n in that order. SymPy's own is the reverse."""

    def _as_ordered_terms(self, expr: Expr, order: str | None = None) -> list[Expr]:
        def back(term: Expr) -> float:
            terms = term.atoms(AppliedUndef)
            shifts = [t.args[0].as_coeff_Add()[0] for t in terms if "log_" not in t.name]
            return -max(shifts, default=-float("inf"))

        return sorted(expr.as_ordered_terms(), key=back)


class _LatestFirstLatex(LatexPrinter):
    _as_ordered_terms = _LatestFirst._as_ordered_terms


def in_sizes(expr: Expr, divisor: int, log: Callable[[Expr], Expr]) -> Expr:
    """From k back to n = bᵏ: k is log n, and rᵏ is n to the power log r."""
    if isinstance(expr, AppliedUndef):
        return expr.func(
            sympy.Integer(divisor) ** expr.args[0].subs(n, 0) * (n if expr.has(n) else 1)
        )
    if (
        expr.is_Pow
        and expr.exp.has(n)
        and expr.base.is_positive
        and factor_of(n, expr.exp).is_number
    ):
        ratio = expr.base ** factor_of(n, expr.exp)
        degree = sympy.expand_log(sympy.log(ratio) / sympy.log(divisor), force=True, factor=True)
        return expr.subs(n, 0) * n ** (degree if degree.is_Rational else log(ratio))
    if not expr.args:
        return log(n) if expr == n else expr
    return expr.func(*(in_sizes(part, divisor, log) for part in expr.args))


@dataclass(frozen=True)
class Notation:
    name: str = "T"
    letter: str = "n"
    divisor: int = 0  # If it is b, then our n is the exponent in the learner's n = bᵏ.

    def size(self, k: int) -> int:
        return int(self.divisor**k) if self.divisor else k

    def at(self, k: int) -> str:
        return f"{self.letter} = {self.size(k)}"

    def _renamed(self, expr: Expr | int) -> Expr:
        expr = sympy.sympify(expr, strict=True)
        if self.divisor:
            expr = in_sizes(expr, self.divisor, sympy.Function(f"log_{self.divisor}"))
        if self.name != "T":
            expr = expr.replace(T, sympy.Function(self.name))
        return expr if self.letter == "n" else expr.xreplace({n: sympy.Symbol(self.letter)})

    def text(self, expr: Expr | int) -> str:
        return _LatestFirst().doprint(self._renamed(expr)).replace("**", "^").replace("*", "·")

    def latex(self, expr: Expr | int) -> str:
        # The parser admits only letters in a name, so none of this can be LaTeX from the learner.
        return _LatestFirstLatex().doprint(self._renamed(expr))


@dataclass(frozen=True)
class Derivation:
    """Lines of mathematics, each with a remark. Shows typeset in a notebook, and prints as text."""

    lines: tuple[tuple[str, str, str], ...]  # the remark, the plain text, the LaTeX

    def __repr__(self) -> str:
        return "\n".join(f"{remark} {text}".strip() for remark, text, _ in self.lines)

    def _repr_markdown_(self) -> str:
        # Markdown, so that the remarks wrap in a narrow window.
        return "\n\n".join(
            f"{remark} $\\displaystyle {latex}$".strip() if latex else remark
            for remark, _, latex in self.lines
        )

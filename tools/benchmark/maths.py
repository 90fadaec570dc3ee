"""Formulas, recurrences and proofs."""

from collections.abc import Callable

from sympy.core.cache import clear_cache

import hanoi_edu as hanoi
from hanoi_edu import check_proof, twisted
from hanoi_edu.checks.proof import links
from hanoi_edu.maths import exact, solving
from hanoi_edu.maths.reading import steps

from . import print_times
from .puzzle import FOUR_RODS

FIBONACCI = "F(n) = F(n-1) + F(n-2), F(0) = 0, F(1) = 1"
LONG_PROOF = "\n".join(
    [
        "To show: F(n) <= 2^n for all n >= 0.",
        "Base cases: F(0) = 0 <= 1 = 2^0,",
        "and F(1) = 1 <= 2 = 2^1.",
        "Assume that F(k) <= 2^k and F(k-1) <= 2^(k-1), for some k >= 1.",
        "We want to show that F(k+1) <= 2^(k+1).",
        "F(k+1) = F(k) + F(k-1)   (by the recurrence)",
        "<= 2^k + 2^(k-1)   (by the hypothesis)",
        *(f"<= 2^k + {j}/44 * 2^k   (by algebra)" for j in range(23, 44)),
        "< 2^(k+1).",
        "So F(n) <= 2^n for all n >= 0.",
    ]
)


def afresh(action: Callable[..., object], *arguments: object) -> str:
    """Without what an earlier run left in SymPy's cache, or in ours."""
    clear_cache()
    for module in (exact, links, solving, steps):
        for value in vars(module).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()
    return repr(action(*arguments))


def measure() -> None:
    cyclic = "T(n) = 2T(n-1) + 2T(n-2) + 3, T(0) = 0, T(1) = 2"
    rule = "T(n) = 3T(n-1) + 2, T(0) = 0"
    chain = "T(n+1) = 3T(n) + 2 = 3(3^n - 1) + 2 = 3^(n+1) - 1"
    assert LONG_PROOF.count("\n") == 29 and check_proof(FIBONACCI, "F(n) <= 2^n", LONG_PROOF)

    print_times(
        {
            "check_recurrence": lambda: afresh(hanoi.check_recurrence, twisted, rule),
            "check_formula, four rods": lambda: afresh(hanoi.check_formula, FOUR_RODS, "2n - 1"),
            "check_steps": lambda: afresh(hanoi.check_steps, rule, "3^n - 1", chain),
            "check_proof, 30 lines of inequalities": lambda: afresh(
                check_proof, FIBONACCI, "F(n) <= 2^n", LONG_PROOF
            ),
            "solve_recurrence, second order": lambda: afresh(hanoi.solve_recurrence, cyclic),
        }
    )

"""Lesson 11: sums, and why one number divides another."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

import hanoi_edu as hanoi  # for the names that load SymPy, which can wait until they are used
from hanoi_edu import Feedback, check_number, classic, solve

from .listing import exercise, in_parts, of_the_formula, typed_formula


def _odd_numbers(n: int) -> int:
    return sum(range(1, 2 * n, 2))


def _plain_recurrence(truth: Callable[[int], int], answer: Any) -> Feedback:
    """Dots would only say the question again, and a division might not come out whole."""
    feedback = hanoi.check_recurrence(truth, answer)
    if feedback and re.search(r"\.\.|\.\d|\^ *\(? *-|[…⋯Σ∑/÷]|sum|dots|frac", str(answer)):
        message = (
            "That is true. Now write its step with whole numbers only: no dots, and no division."
        )
        return replace(feedback, verdict="unfinished", message=message)
    return feedback


@exercise
def three_smallest_disks(answer: Any) -> Feedback:
    truth = sum(move.disk <= 3 for move in solve(classic, 10))
    nudges = {
        1 + 2 + 4: "Those are the three largest. Which disks are the busiest?",
        2 * truth: "The last summand is 2ⁿ⁻¹, and not 2ⁿ.",
        None: "Write out the sum for n = 10, and take it from the far end.",
    }
    return check_number(
        truth, answer, why="That is about seven moves in every eight.", nudges=nudges
    )


@exercise
def odd_numbers(answer: Any) -> Feedback:
    return _plain_recurrence(_odd_numbers, answer)


@exercise
def sum_of_the_odd_numbers(answer: Any) -> Feedback:
    return typed_formula(_odd_numbers, answer)


@exercise
def odd_numbers_proof(answer: Any) -> Feedback:
    proof = hanoi.check_proof("D(n) = 1 + 3 + 5 + ... + (2n-1)", "n^2", answer)
    return replace(proof, reading="")  # which would give away the exercises before


@exercise
def sum_of_the_squares(answer: Any) -> Feedback:
    return hanoi.check_steps("S(n) = 1 + 4 + 9 + ... + n^2", "n(n+1)(2n+1)/6", answer)


@exercise
def sixths(answer: Any) -> Feedback:
    return _plain_recurrence(lambda n: (7**n - 1) // 6, answer)


@exercise
def oblongs(answer: Any) -> Feedback:
    return typed_formula(lambda n: sum(i * (i + 1) for i in range(n + 1)), answer)


@exercise
def sum_of_the_cubes(answer: Any) -> Feedback:
    return hanoi.check_proof("S(n) = 1 + 8 + 27 + ... + n^3", "(n(n+1)/2)^2", answer)


@exercise
def sum_of_the_fractions(answers: Any) -> Feedback:
    @cache  # Adding fractions is slow, and each total is wanted in turn.
    def total(n: int) -> Fraction:
        return total(n - 1) + Fraction(1, n * (n + 1)) if n else Fraction(0)

    given = "S(n) = 1/2 + 1/6 + ... + 1/(n(n+1))"
    return in_parts(
        answers,
        formula=partial(typed_formula, total),
        proof=lambda proof: of_the_formula(hanoi.check_proof(given, answers[0], proof)),
    )


@exercise
def thirds(answers: Any) -> Feedback:
    def recurrence(answer: Any) -> Feedback:
        feedback = _plain_recurrence(lambda n: (5**n - 2**n) // 3, answer)
        if feedback and hanoi.solve_recurrence(answer).values(1) != [0]:
            return replace(feedback, verdict="unfinished", message="That is true. Start it at 0.")
        return feedback

    def proof(answer: Any) -> Feedback:
        return hanoi.check_proof(answers[0], "(5^n - 2^n)/3", answer)

    return in_parts(answers, recurrence=recurrence, proof=proof)

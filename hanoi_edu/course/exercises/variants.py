"""Lessons 4 to 7: other rules, and the map."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import hanoi_edu as hanoi  # for the names that load SymPy, which can wait until they are used
from hanoi_edu import (
    Feedback,
    Variant,
    check_function,
    check_number,
    classic,
    double_decker,
    min_moves,
    solve,
    twisted,
)

from .cases import irregular_lists, irregular_positions, shortest_first
from .listing import Pair, exercise, in_parts, of_the_formula, pairs, typed_formula


@exercise
def twisted_largest_disk(answer: Any) -> Feedback:
    truth = sum(move.disk == 5 for move in solve(twisted, 5))
    why = "It goes from A to B, and later from B to C, however tall the tower."
    nudges = {
        1: "It cannot go from A to C in one move.",
        None: "Count only the moves of disk 5. What is its route?",
    }
    return check_number(truth, answer, why=why, nudges=nudges)


@exercise
def twisted_formula(answer: Any) -> Feedback:
    return typed_formula(twisted, answer)


@exercise
def twisted_chain(answer: Any) -> Feedback:
    return hanoi.check_steps("T(n) = 3T(n-1) + 2, T(0) = 0", "3^n - 1", answer)


@exercise
def twisted_growth(answer: Any) -> Feedback:
    return hanoi.check_growth(twisted, answer)


@exercise
def twisted_moves_of_a_disk(answer: Any) -> Feedback:
    def times(n: int, disk: int) -> int:  # It is the smallest disk of a shorter tower.
        return min_moves(twisted, n - disk + 1) - min_moves(twisted, n - disk)

    cases = [(n, disk) for n in range(1, 8) for disk in range(n, 0, -1)]
    cases += [(n, 2) for n in range(8, 31)]  # too tall for making the moves
    nudge = "How often does the largest disk move? How many times as often does the next one?"
    return check_function(times, answer, cases, nudge=nudge)


@exercise
def twisted_lower_bound(answer: Any) -> Feedback:
    return hanoi.check_proof("M(n) >= 3M(n-1) + 2, M(0) = 0", "M(n) >= 3^n - 1", answer)


@exercise
def all_different(answer: Any) -> Feedback:
    return typed_formula(lambda n: 2 ** (2 * n) - 1, answer)


@exercise
def swapped_pair(answer: Any) -> Feedback:
    moves = Counter(move.disk for move in solve(double_decker, 4))
    [size] = [size for size, count in moves.items() if count // 2 % 2]  # Each trip is a swap.
    why = "The bottom pair moves once. Every other pair moves an even number of times."
    nudge = "The sizes are 1 to 4. A pair swaps whenever it moves: how often is that?"
    return check_number(size, answer, why=why, nudges={None: nudge})


@exercise
def repair_the_start(answers: Any) -> Feedback:
    def obeys_the_step(n: int) -> bool:
        here, next_one = (min_moves(hanoi.ordered_double_decker, k) for k in (n, n + 1))
        return next_one == 2 * here + 5

    start = next(filter(obeys_the_step, range(5)))
    nudges = {
        0: "Does the formula give the true count there?",
        None: "The formula holds sooner than that. Start as early as you can.",
    }
    given = f"B(n) = 2B(n-1) + 5, B({start}) = {min_moves(hanoi.ordered_double_decker, start)}"
    return in_parts(
        answers,
        start=partial(check_number, start, nudges=nudges),
        chain=partial(hanoi.check_steps, given, "2^(n+2) - 5"),
    )


@exercise
def five_decker(answers: Any) -> Feedback:
    puzzle = Variant("five-decker", copies=5)
    return in_parts(
        answers,
        recurrence=partial(hanoi.check_recurrence, puzzle),
        formula=partial(typed_formula, puzzle),
        chain=lambda steps: of_the_formula(hanoi.check_steps(answers[0], answers[1], steps)),
    )


def _ragged(copies: list[int]) -> int:
    return sum(count * 2**above for above, count in enumerate(reversed(copies)))


@exercise
def ragged_tower(answer: Any) -> Feedback:
    copies = [3, 1, 4, 2]
    nudges = {
        _ragged(copies[::-1]): "Which size moves most often: the largest, or the smallest?",
        min_moves(classic, sum(copies)): "That treats all ten disks as different sizes.",
        None: "The disks of one size can travel together, as one thick disk.",
    }
    why = "Each size makes twice as many trips as the next larger one."
    return check_number(_ragged(copies), answer, why=why, nudges=nudges)


@exercise
def any_ragged_tower(answer: Any) -> Feedback:
    cases = [(list(copies),) for n in range(5) for copies in product((1, 2, 5), repeat=n)]
    cases += [([3, 1, 4, 2],), *(([1 + abs(x) for x in items],) for items in irregular_lists())]
    cases = shortest_first(cases)
    return check_function(_ragged, answer, cases, nudge="The largest size is last in the list.")


def _steep_inequality(answer: Any) -> Feedback:
    """The strongest one is the recurrence of the true counts, with "at least" for "equals"."""
    if not isinstance(answer, str):
        return hanoi.check_recurrence(classic, answer)  # which says what is wrong with it
    left, sign, right = answer.replace("≥", ">=").partition(">=")
    if not sign or "+" in re.sub(r"\(.*?\)", "", left):
        return Feedback("unreadable", 'Write it in the style of "M(n) >= 5M(n-1) + n".')
    start = "" if "=" in right.replace(">=", "") else f", {left.strip()[:1]}(0) = 0"
    feedback = hanoi.check_recurrence(
        lambda n: _ragged([3**size for size in range(1, n + 1)]), f"{left}={right}{start}"
    )
    if feedback.verdict == "wrong":
        nudge = "The strongest inequality is one that the best solution meets exactly."
        return replace(feedback, nudge=nudge)
    return feedback


@exercise
def steep_lower_bound(answers: Any) -> Feedback:
    proof = partial(hanoi.check_proof, "M(n) >= 2M(n-1) + 3^n, M(0) = 0", "M(n) >= 3(3^n - 2^n)")
    if isinstance(answers, str):  # Some saved lessons ask for the proof alone.
        return proof(answers)
    return in_parts(answers, inequality=_steep_inequality, proof=proof)


@exercise
def count_the_positions(answer: Any) -> Feedback:
    return typed_formula(lambda n: len(classic.rods) ** n, answer)


@exercise
def top_disk(answer: Any) -> Feedback:
    positions = ("".join(letters) for n in (1, 2, 3) for letters in product("ABC", repeat=n))
    cases = [
        (p, rod) for p in (*positions, *irregular_positions(), "A" * 11 + "B") for rod in "ABC"
    ]
    nudge = "The top disk is the smallest on its rod. Disks count from 1. No disk gives None."
    return check_function(lambda p, rod: p.find(rod) + 1 or None, answer, cases, nudge=nudge)


def _lines(n: int) -> int:
    """Three lines meet at each position, but two at a corner; and each line has two ends."""
    return (3 * len(classic.rods) ** n - 3) // 2


@exercise
def count_the_lines(answer: Any) -> Feedback:
    return hanoi.check_recurrence(_lines, answer)


@exercise
def formula_for_the_lines(answer: Any) -> Feedback:
    # rsolve gives None if its base cases disagree, and an unknown C0 if there is none.
    if answer is None or "C0" in map(str, getattr(answer, "free_symbols", ())):
        why = "rsolve needs exactly one base case here, as its third argument: {L(1): its value}."
        return Feedback("wrong base case", why)
    return hanoi.check_formula(_lines, answer)


@exercise
def twisted_visits(answer: Any) -> Feedback:
    solution = solve(twisted, 3)
    truth = len({solution.position(k) for k in range(solution.length + 1)})
    nudges = {
        solution.length: "That is the number of moves. The start counts as a position too.",
        None: "How many moves does it make? Would a shortest path ever come back to a position?",
    }
    return check_number(truth, answer, why="That is every position that there is.", nudges=nudges)


def _finish(position: str, goal: str) -> list[Pair]:
    """From the largest disk down: each that is out of place sends the rest to the third rod."""
    moves: list[Pair] = []
    for disk in range(len(position), 0, -1):
        if (rod := position[disk - 1]) != goal:
            [third] = set("ABC") - {rod, goal}
            rebuild = solve(Variant("classic", source=third, target=goal), disk - 1)
            moves = [Pair.of(disk, rod, goal), *(Pair.of(*move) for move in rebuild), *moves]
            goal = third
    return moves


@exercise
def moves_to_go(answer: Any) -> Feedback:
    nudges = {
        len(_finish("BAC", "C")): "The name begins with the smallest disk: disk 3 is on B.",
        None: "Disk 3 has to go from B to C. Where must the other two be at that moment?",
    }
    why = "The small disks gather on A, disk 3 crosses, and a tower of two follows it."
    return check_number(len(_finish("CAB", "C")), answer, why=why, nudges=nudges)


@exercise
def finish_from_anywhere(answer: Any) -> Feedback:
    positions = ["".join(rods) for n in range(1, 5) for rods in product("ABC", repeat=n)]
    cases = [(position, goal) for position in positions for goal in "CAB"]
    cases += [(x, "ABC"[len(x) % 3]) for x in irregular_positions() if len(x) < 9]
    cases += [("ABCBACBAAB"[:n] + "C", "C") for n in range(4, 11)]
    cases += [("ABCBACBAAB" + "C" * 10, "C"), ("CACBBACBCA" + "B" * 10, "B")]
    nudge = "Try that position by hand, remembering that its name begins with disk 1."
    return check_function(_finish, answer, cases, nudge=nudge, key=pairs)


@exercise
def total_distance(answers: Any) -> Feedback:
    def total(n: int) -> int:
        # Disk k is out of place in two thirds of the positions, and then costs 2^(k-1) moves.
        return sum(2 * 3 ** (n - 1) * 2 ** (k - 1) for k in range(1, n + 1))

    recurrence = partial(hanoi.check_recurrence, total)
    if isinstance(answers, str):  # A lesson saved before 0.4 asks for the recurrence alone.
        return recurrence(answers)
    last_leg = partial(typed_formula, lambda n: 1 + min_moves(classic, n - 1))
    return in_parts(answers, formula=last_leg, recurrence=recurrence)


@exercise
def twisted_pairs(answers: Any) -> Feedback:
    puzzle = Variant("twisted double-decker", allowed=twisted.allowed, copies=2)
    return in_parts(
        answers,
        formula=partial(typed_formula, puzzle),
        chain=lambda steps: of_the_formula(
            hanoi.check_steps("T(n) = 3T(n-1) + 4, T(0) = 0", answers[0], steps)
        ),
    )


@exercise
def one_way_ban(answer: Any) -> Feedback:
    truth = min_moves(Variant("one-way ban", allowed="AB BA BC CB CA"), 2)
    nudges = {
        min_moves(twisted, 2): "That is the twisted count. Does any disk travel from C to A?",
        None: "Play it in the lab, with only A → C unticked.",
    }
    why = "Disk 1 may come back from C to A in one move instead of two."
    return check_number(truth, answer, why=why, nudges=nudges)


@exercise
def four_rod_guess(answer: Any) -> Feedback:
    counts = [min_moves(Variant("four rods", rods="ABCD"), n) for n in range(1, 10)]
    guess = hanoi.guess_recurrence(counts, start=1)
    assert guess is not None
    why = "That is what the guess says. Now ask the puzzle."
    nudge = "The question is what the guessed recurrence gives. Which earlier count does it use?"
    return check_number(guess.values(10)[-1], answer, why=why, nudges={None: nudge})


@exercise
def one_way_costs(answer: Any) -> Feedback:
    def cost(n: int, source: str, target: str) -> int:
        return min_moves(Variant("ban", allowed="AB BA BC CB CA", source=source, target=target), n)

    cases = [(n, a, b) for n in range(10) for a in "ABC" for b in "ABC" if a != b]
    nudge = "Draw the plan for that job. Between which rods does each trip of the block go?"
    return check_function(
        cost, answer, cases, nudge=nudge, without=[min_moves, solve, hanoi.search]
    )


@exercise
def rules_to_proof(answers: Any) -> Feedback:
    puzzle = Variant("triplets from the middle", allowed=twisted.allowed, copies=3, source="B")
    return in_parts(
        answers,
        recurrence=partial(hanoi.check_recurrence, puzzle),
        formula=partial(typed_formula, puzzle),
        proof=lambda proof: of_the_formula(hanoi.check_proof(answers[0], answers[1], proof)),
    )

"""Lessons 1 to 3: the classic tower."""

from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import Any

import hanoi_edu as hanoi  # for the names that load SymPy, which can wait until they are used
from hanoi_edu import (
    Feedback,
    Variant,
    check_function,
    check_number,
    check_solver,
    classic,
    min_moves,
    solve,
)

from ..answers import check_first_move, check_rod
from .cases import irregular_numbers
from .listing import Pair, exercise, in_parts, of_the_formula, pairs, together, typed_formula


@exercise
def waiting_rod(answer: Any) -> Feedback:
    solution = solve(classic, 4)
    k = next(k for k, move in enumerate(solution) if move.disk == 4)
    rod = next(rod for rod, disks in zip("ABC", solution.position(k)) if 1 in disks)
    why = "They can be neither on top of disk 4 nor where it is going."
    nudge = "Could disk 4 leave A, and land on C, with a smaller disk there?"
    return check_rod(rod, answer, why=why, nudge=nudge)


@exercise
def first_recursion(answer: Any) -> Feedback:
    nudge = "From the bottom up, a tower is its largest disk and then a smaller tower."
    cases = [(n,) for n in (*range(8), 12, 40)]
    return check_function(
        lambda n: list(range(n, 0, -1)), answer, cases, nudge=nudge, recursion=True, loops=False
    )


@exercise
def first_move(answer: Any) -> Feedback:
    why = "Each call down swaps the spare and the target, and here there are five swaps."
    nudge = "Six disks go to C, so five go to B, so four go to…"
    return check_first_move(solve(classic, 6)[0], 6, answer, why=why, nudge=nudge)


@exercise
def open_calls(answer: Any) -> Feedback:
    disk = solve(classic, 5)[12 - 1].disk
    truth = len(range(5, disk - 1, -1))
    nudges = {
        truth - 1: "Count the first call, and the one that makes the move.",
        truth + 1: "While a call makes its own move, none of its smaller calls is open.",
        None: "Which disk moves on move 12? Which call moves that disk, and which are waiting?",
    }
    why = f"Move 12 is a move of disk {disk}, and the calls for the taller towers are waiting."
    return check_number(truth, answer, why=why, nudges=nudges)


@exercise
def disks_in_turn(answer: Any) -> Feedback:
    def disks(n: int) -> list[int]:
        return [move.disk for move in solve(classic, n)]

    nudge = "The plan has three steps. Which disks move in each?"
    return check_function(disks, answer, [(n,) for n in range(12)], nudge=nudge)


@exercise
def journey_of_a_disk(answer: Any) -> Feedback:
    def journey(disk: int, n: int, source: str, spare: str, target: str) -> list[tuple[str, str]]:
        # A disk takes no notice of smaller ones, so it moves as disk 1 of a shorter tower does.
        moves = solve(Variant("classic", source=source, target=target), n - disk + 1)
        return [Pair.of(disk, move.source, move.target) for move in moves if move.disk == 1]

    towers = [*((disk, n) for n in range(1, 6) for disk in range(n, 0, -1))]
    towers += [(n - 2, n) for n in (*range(6, 24), 64)]
    cases = [(*tower, *rods) for tower in towers for rods in ("ABC", "BCA", "CBA")]
    nudge = "Does every call give back a list of pairs? In which steps does your disk move?"
    return check_function(journey, answer, cases, nudge=nudge, key=pairs)


@exercise
def ten_disks(answer: Any) -> Feedback:
    truth = min_moves(classic, 10)
    nudges = {
        truth + 1: "Very near. Are the counts on the slider odd or even?",
        2 ^ 10 - 1: "Outside quotes, Python writes a power as **, not ^.",
        min_moves(classic, 9): "That is the count for nine disks.",
        None: "How does each count come from the one before it?",
    }
    why = "Each extra disk doubles the count and adds one."
    return check_number(truth, answer, why=why, nudges=nudges)


@exercise
def classic_formula(answer: Any) -> Feedback:
    return typed_formula(classic, answer)


@exercise
def moves_of_a_disk(answer: Any) -> Feedback:
    tallies = {n: Counter(move.disk for move in solve(classic, n)) for n in range(1, 13)}
    cases = [(n, disk) for n, tally in tallies.items() for disk in sorted(tally)]
    nudge = "The largest disk moves once. How often does the next one move?"
    return check_function(lambda n, disk: tallies[n][disk], answer, cases, nudge=nudge)


@exercise
def repair_the_claim(answers: Any) -> Feedback:
    def check(claim: Any, chain: Any) -> Feedback:
        return of_the_formula(hanoi.check_steps("E(n) = 2E(n-1) + 2, E(0) = 0", claim, chain))

    return together(answers, check, "claim", "steps")


@exercise
def unroll_it(answers: Any) -> Feedback:
    def value(n: int, start: int = 1) -> int:
        return 5 * value(n - 1, start) + 8 if n else start

    nudges = {
        3 * 8: "Each 8 is multiplied by 5 whenever the step is put in again.",
        value(3): "That is V(3). Leave V(n−3) standing, and add up only the rest.",
        None: "Put in V(n−1) = 5V(n−2) + 8, multiply out, and do the same once more.",
    }
    return in_parts(
        answers,
        number=partial(check_number, value(3, start=0), nudges=nudges),
        formula=partial(typed_formula, value),
    )


@exercise
def heavy_disks(answer: Any) -> Feedback:
    def minutes(n: int) -> int:
        return sum(disk * 2 ** (n - disk) for disk in range(1, n + 1))

    return hanoi.check_recurrence(minutes, answer)


@exercise
def heavy_proof(answer: Any) -> Feedback:
    feedback = hanoi.check_proof("W(n) = 2W(n-1) + n, W(0) = 0", "W(n) = 2^(n+1) - n - 2", answer)
    return replace(feedback, reading="")  # which would give away the exercise before


@exercise
def four_disks_by_turns(answer: Any) -> Feedback:
    # Taking turns always opens with A to C, so the tower ends wherever that is the best opening.
    targets = (Variant("classic", target=rod) for rod in "BC")
    rod = next(v.target for v in targets if solve(v, 4)[0].target == "C")
    why = "Every move is legal and none is wasted, but the tower lands on the wrong rod."
    return check_rod(rod, answer, why=why, nudge="Try two disks by hand: the turns are AC, AB, BC.")


@exercise
def no_recursion(answer: Any) -> Feedback:
    ready_made: list[Any] = ["by_turns", "by_bits", "second_try", solve, hanoi.search]
    feedback = check_solver(classic, answer, recursion=False, without=ready_made)
    if feedback.verdict == "wrong rod":
        nudge = "Odd and even towers must begin differently. For which n does it go wrong?"
        return replace(feedback, nudge=nudge)
    return feedback


@exercise
def disk_of_a_move(answer: Any) -> Feedback:
    monks = solve(classic, 64)
    numbers = [*range(1, 128), *(3 * 2**k for k in range(6, 41)), 2**63, 2**63 + 2]
    cases = [(m,) for m in sorted([*numbers, *irregular_numbers(62)])]
    nudge = "Write that m in binary, and count from its right-hand end."
    return check_function(lambda m: monks[m - 1].disk, answer, cases, nudge=nudge)


@exercise
def depth_for_twenty(answer: Any) -> Feedback:
    truth = len(range(20, -1, -1))  # one open call for each height, down to the empty tower
    nudges = {
        truth - 1: "Nearly. The call with n = 0 makes no move, but it is still a call.",
        None: "Count only the calls that are open at one moment.",
    }
    why = "One call is open for each height from 20 down to 0, and no more."
    return check_number(truth, answer, why=why, nudges=nudges)


@exercise
def trillionth_move(answer: Any) -> Feedback:
    truth = solve(classic, 64)[10**12 - 1].disk
    nudges = {
        truth - 1: "That is the number of zeros. Which disk moves when there are none?",
        None: "How many times can 10¹² be halved?",
    }
    why = "A trillion is 2¹² times an odd number, so in binary it ends in twelve zeros."
    return check_number(truth, answer, why=why, nudges=nudges)


@exercise
def polishings(answer: Any) -> Feedback:
    def moves_of(disk: int, m: int) -> int:  # the multiples of 2^(disk-1) that are odd ones
        return int(m // 2 ** (disk - 1) - m // 2**disk)

    cases = [(disk, m) for m in range(33) for disk in range(1, 6)]
    later = [(1, 2**k + 1) for k in range(6, 30)] + [(1 + m % 9, m) for m in irregular_numbers(62)]
    cases += sorted(later, key=sum)
    cases += [(1, 10**18 + 1), (13, 10**12), (13, 10**12 - 1), (64, 2**63), (64, 2**63 - 1)]
    nudge = "On which move does this disk first move, and how long is each wait after that?"
    return check_function(moves_of, answer, cases, nudge=nudge)


@exercise
def read_the_clock(answer: Any) -> Feedback:
    solution = cache(partial(solve, classic))

    def name(n: int, m: int) -> str:
        rod = {d: r for r, disks in zip("ABC", solution(n).position(m)) for d in disks}
        return "".join(rod[disk] for disk in range(n, 0, -1))

    moments = [(n, m) for n in range(1, 5) for m in range(2**n)]
    moments += [(m.bit_length() + m % 2, m) for m in irregular_numbers(22)]
    moments += [(n, 2**n - 3) for n in range(5, 24)] + [(64, 10**18), (64, 2**64 - 2)]
    tried = [name(n, m) for n, m in moments]
    # With only disk 1 changed, a position is the one just before or after, or else a slip.
    number = {name(n, k): k for n, m in moments for k in (m - 1, m, m + 1) if 0 <= k < 2**n}
    names = ["".join(rods) for n in range(1, 5) for rods in product("ABC", repeat=n)]
    names += [rods[:-1] + rod for rods in tried for rod in "ABC"]
    cases = [(rods,) for rods in sorted(dict.fromkeys(names), key=len)]
    nudge = "After each disk, which rods are the source and the target of the smaller tower?"
    return check_function(number.get, answer, cases, nudge=nudge)

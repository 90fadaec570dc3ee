"""Shortest solutions of any size.

A recursive solution is a huge tree made of a few distinct sub-solutions. Each is built once, as a
Plan; the length, the k-th move and the position after it all follow by walking down the tree.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, permutations
from typing import NamedTuple, overload

from ..errors import TooBig, Unsolvable, counted, whole_number
from .rules import (
    Move,
    Position,
    Variant,
    count_positions,
    is_connected,
    is_restricted,
    position_of,
    require_variant,
    tower,
)
from .search import search

MOST_TO_SOLVE = 1_000
MOST_TO_COUNT = 10_000
BLOCK = 1_000  # Plans up to this length keep their moves as one tuple, which streams at C speed.
QUICK_SEARCH = 25_000  # positions
# A rule's counts obey a linear recurrence of at most this order: six jobs and a constant.
RULE_ORDER = 7


class Step(NamedTuple):
    """One line of a recursive rule: move the "tower" of smaller disks, or one biggest "disk"."""

    what: str
    source: str
    target: str


Rule = dict[str, list[Step]]  # from a job, such as "AC", to its steps


def recursive_rule(variant: Variant) -> Rule | None:
    """The rule for each pair of rods and for the "whole" puzzle, or None if only search knows."""
    ordered = variant.keep_order and variant.copies > 1
    if len(variant.rods) != 3 or not is_connected(variant):
        return None
    if ordered and (variant.copies > 2 or is_restricted(variant)):
        return None
    rule = {}
    for a, b, c in permutations(variant.rods):
        if variant.allows(a, c):
            rule[a + c] = [Step("tower", a, b), *[Step("disk", a, c)] * variant.copies]
            rule[a + c] += [Step("tower", b, c)]
        else:
            rule[a + c] = [Step("tower", a, c), *[Step("disk", a, b)] * variant.copies]
            rule[a + c] += [Step("tower", c, a), *[Step("disk", b, c)] * variant.copies]
            rule[a + c] += [Step("tower", a, c)]
    a, c = variant.source, variant.target
    [b] = set(variant.rods) - {a, c}
    rule["whole"] = rule[a + c]
    if ordered:
        rule["whole"] = [
            *(Step("tower", a, c), Step("disk", a, b), Step("tower", c, b), Step("disk", a, c)),
            *(Step("tower", b, a), Step("disk", b, c), Step("tower", a, c)),
        ]
    return rule


@dataclass(frozen=True, eq=False, repr=False)
class Plan:
    """How to take the tower of this height from source to target."""

    height: int
    source: str
    target: str
    parts: "tuple[Plan | Move, ...]"
    length: int
    block: tuple[Move, ...] | None


def _plan(height: int, source: str, target: str, parts: list[Plan | Move]) -> Plan:
    length = sum(part.length if isinstance(part, Plan) else 1 for part in parts)
    block = tuple(chain.from_iterable(_blocks(parts))) if length <= BLOCK else None
    return Plan(height, source, target, tuple(parts), length, block)


def _blocks(parts: list[Plan | Move]) -> Iterator[tuple[Move, ...]]:
    to_do = parts[::-1]
    while to_do:
        part = to_do.pop()
        if isinstance(part, Move):
            yield (part,)
        elif part.block is not None:
            yield part.block
        else:
            to_do.extend(reversed(part.parts))


@dataclass(frozen=True, repr=False)
class Solution:
    """A shortest solution. Like `range`, it works out its items only when asked.

    `list(solution)` takes 8 bytes a move, so keep that to about 100 million moves: n = 26 for the
    classic tower. Beyond that, loop over the solution, index it or slice it.
    """

    variant: Variant
    n: int
    plan: Plan = field(compare=False)  # It follows from the other two.

    @property
    def length(self) -> int:
        return self.plan.length

    def __len__(self) -> int:
        if self.length >= 2**63:
            raise TooBig("len() stops at 2^63 − 1. Use .length instead, and do not make a list.")
        return self.length

    def __bool__(self) -> bool:
        return self.length > 0

    def __iter__(self) -> Iterator[Move]:
        return chain.from_iterable(_blocks([self.plan]))

    def __contains__(self, move: object) -> bool:
        plans = {self.plan}
        while plans:  # Each height has only a few different plans.
            parts = [part for plan in plans for part in plan.parts]
            if move in [part for part in parts if isinstance(part, Move)]:
                return True
            plans = {part for part in parts if isinstance(part, Plan)}
        return False

    @overload
    def __getitem__(self, k: int) -> Move: ...
    @overload
    def __getitem__(self, k: slice) -> list[Move]: ...
    def __getitem__(self, k: int | slice) -> Move | list[Move]:
        if isinstance(k, slice):
            chosen = range(self.length)[k]
            if chosen[100_000:]:
                raise TooBig("A slice holds at most 100,000 moves. Loop over the solution instead.")
            return [self[i] for i in chosen]
        try:
            k = whole_number(k, "The index of a move", -self.length, self.length - 1)
        except ValueError as error:
            raise _NoSuchMove(*error.args) from None
        *_, move = self._parts_of_first(k % self.length + 1)
        assert isinstance(move, Move)
        return move

    def position(self, k: int) -> Position:
        """The position after k moves."""
        k = whole_number(k, "The number of moves made", 0, self.length)
        start = position_of(self.variant, tower(self.variant, self.n, self.variant.source))
        rods = dict(zip(self.variant.rods, start))
        for part in self._parts_of_first(k):
            disks = part.height * self.variant.copies if isinstance(part, Plan) else 1
            rods[part.target] += rods[part.source][-disks:]
            rods[part.source] = rods[part.source][:-disks]
        return tuple(rods.values())

    def _parts_of_first(self, k: int) -> Iterator[Plan | Move]:
        """A few whole plans and moves that add up to the first k moves, ending on a move."""
        parts = iter(self.plan.parts)
        while k:
            part = next(parts)
            if isinstance(part, Plan) and part.length >= k:
                parts = iter(part.parts)
            else:
                k -= part.length if isinstance(part, Plan) else 1
                yield part

    def __repr__(self) -> str:
        shown = [f"{move.source}→{move.target}" for move in self[:8]]
        if self.length > 8:
            shown.append("…")
        listing = f": {', '.join(shown)}" if shown else ""
        return f"<{self.variant.name}, n = {self.n}, {counted(self.length, 'move')}{listing}>"


class _NoSuchMove(TooBig, IndexError):
    """Also an IndexError, as Python expects of a sequence."""


def solve(variant: Variant, n: int) -> Solution:
    """A shortest solution for a tower of n sizes.

    >>> from hanoi_edu import classic
    >>> s = solve(classic, 3)
    >>> s.length, s[3], s.position(4)
    (7, Move(disk=3, source='A', target='C'), ((), (2, 1), (3,)))
    """
    require_variant(variant)
    n = whole_number(n, "n", 0, MOST_TO_SOLVE, "min_moves can count larger towers.")
    rule = recursive_rule(variant)
    if rule is None or n == 0:
        return Solution(variant, n, _plan(n, variant.source, variant.target, [*search(variant, n)]))
    plans: dict[str, Plan] = {}
    for height in range(1, n + 1):
        smaller, plans = plans, {}
        for job, steps in rule.items():
            parts: list[Plan | Move] = [
                Move(height, a, b) if what == "disk" else smaller[a + b]
                for what, a, b in steps
                if what == "disk" or smaller
            ]
            source, target = (variant.source, variant.target) if job == "whole" else tuple(job)
            plans[job] = _plan(height, source, target, parts)
    return Solution(variant, n, plans["whole"])


def min_moves(variant: Variant, n: int) -> int:
    """The fewest moves that solve a tower of n sizes.

    >>> from hanoi_edu import twisted
    >>> [min_moves(twisted, n) for n in range(5)]
    [0, 2, 8, 26, 80]
    """
    require_variant(variant)
    n = whole_number(n, "n", 0, MOST_TO_COUNT)
    rule = recursive_rule(variant)
    if rule is None:
        return len(search(variant, n))
    counts = dict.fromkeys(rule, 0)
    for _ in range(n):
        smaller, counts = counts, dict.fromkeys(rule, 0)
        for job, steps in rule.items():
            for what, a, b in steps:
                counts[job] += 1 if what == "disk" else smaller[a + b]
    return counts["whole"]


def moves_ignoring_twins(variant: Variant, n: int) -> int:
    """The count when every disk is treated as a size of its own: achievable, but not the fewest."""
    return min_moves(replace(variant, copies=1), n * variant.copies)


def known_counts(variant: Variant, up_to: int) -> list[int]:
    """The fewest moves for n = 1, 2, ..., as far as search reaches and a solution exists."""
    counts: list[int] = []
    for n in range(1, up_to + 1):
        try:
            counts.append(min_moves(variant, n))
        except (TooBig, Unsolvable):
            if not counts:
                raise
            break
    return counts


def quick_sizes(variant: Variant) -> int:
    """The largest n whose positions are so few that any search of them seems instant."""
    return max(n for n in range(1, 12) if n == 1 or count_positions(variant, n) <= QUICK_SEARCH)

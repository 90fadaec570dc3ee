"""Solving and searching."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import hanoi_edu as hanoi
from hanoi_edu import HanoiError, Variant, classic, twisted

from . import print_times, seconds

FOUR_RODS = Variant("four rods", rods="ABCD")


def classic_generator(n: int, a: str = "A", b: str = "B", c: str = "C") -> Iterator[Any]:
    if n:
        yield from classic_generator(n - 1, a, c, b)
        yield n, a, c
        yield from classic_generator(n - 1, b, a, c)


def twisted_generator(n: int, a: str = "A", b: str = "B", c: str = "C") -> Iterator[Any]:
    if n:
        yield from twisted_generator(n - 1, a, b, c)
        yield n, a, b
        yield from twisted_generator(n - 1, c, b, a)
        yield n, b, c
        yield from twisted_generator(n - 1, a, b, c)


def refused(action: Callable[[], object]) -> None:
    try:
        action()
    except HanoiError:
        return
    raise AssertionError("It was not refused.")


def drain(moves_for: Callable[[int], Any], n: int) -> None:
    deque(moves_for(n), maxlen=0)


def measure() -> None:
    for variant, textbook, n in (classic, classic_generator, 20), (twisted, twisted_generator, 13):
        ours = seconds(partial(drain, partial(hanoi.solve, variant), n))
        ratio = seconds(partial(drain, textbook, n)) / ours
        print(f"streaming {variant.name}, n = {n}: {ratio:.0f} times the textbook generator")
    monks = hanoi.solve(classic, 64)
    print_times(
        {
            "s[k], n = 64": lambda: monks[2**64 - 2],
            "s.position(k), n = 64": lambda: monks.position(2**64 - 1),
            "min_moves(twisted, 10_000)": lambda: hanoi.min_moves(twisted, 10_000),
            "search(twisted, 11)": lambda: hanoi.search(twisted, 11),
            "search(four rods, 10)": lambda: hanoi.search(FOUR_RODS, 10),
            "refusing search(twisted, 12)": lambda: refused(lambda: hanoi.search(twisted, 12)),
            "plot_counts(four rods)": lambda: hanoi.plot_counts(FOUR_RODS),
        }
    )

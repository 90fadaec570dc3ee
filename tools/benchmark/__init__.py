"""The measurements behind docs/figures.md. Each module here has a `measure` function."""

from collections.abc import Callable
from statistics import median
from time import perf_counter

from hanoi_edu.puzzle.search import _from_the_start


def seconds(action: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        _from_the_start.cache_clear()
        began = perf_counter()
        action()
        times.append(perf_counter() - began)
    return median(times)


def print_times(actions: dict[str, Callable[[], object]]) -> None:
    for name, action in actions.items():
        print(f"{name}: {seconds(action) * 1000:,.2f} ms")

"""What the work done on small cases says about large ones."""

from collections.abc import Callable
from math import log
from typing import NamedTuple

from ..tracing.guard import MOST_LINES, MOST_SECONDS, Outcome


class Effort(NamedTuple):
    size: float
    lines: int
    seconds: float


def may_be_slow(outcome: Outcome, size: float, passed: list[Effort]) -> bool:
    """Could work that grew as fast as it has so far have come to this? If not, it is endless."""
    if outcome.stopped == "depth":  # A case of the same size may have been lucky, and ended early.
        passed = [effort for effort in passed if effort.size < size]
    largest, lines, _ = max(passed, default=(size, 0, 0))
    if size <= largest:
        return False
    lines, ratio = max(lines, 2), max(size / max(largest, 1), 1)
    # Depth may grow in step with the size, and time may grow exponentially.
    grown = log(lines * ratio) if outcome.stopped == "depth" else log(lines) * ratio
    return outcome.stopped == "memory" or grown > log(1 + outcome.lines / 10)


def is_hopeless(passed: list[Effort], largest: float, seconds_again: Callable[[], float]) -> bool:
    """Would the largest case be far past a limit, if the work grew only as a power from here?

    Time shows the work that is done in C, where no line is counted and nothing can stop it.
    """
    last = passed[-1]
    is_laborious = last.lines > MOST_LINES / 25
    time_in_python = 0.02 + last.lines / 50_000  # Any more was spent in C.
    if not is_laborious and last.seconds <= time_in_python:
        return False
    smaller = [x for x in passed if 0 < x.size <= 0.9 * last.size]  # A tiny step is mostly noise.
    if not smaller or last.size >= largest:
        return False
    before = Effort(*map(max, zip(*smaller)))
    steps_to_go = log(largest / last.size) / log(last.size / before.size)

    def outgrows(now: float, then: float, limit: float) -> bool:
        return now > 1.5 * then > 0 and steps_to_go * log(now / then) > log(100 * limit / now)

    def takes_too_long(seconds: float) -> bool:
        is_in_c = seconds > time_in_python
        return is_in_c and outgrows(seconds, max(before.seconds, 0.001), MOST_SECONDS)

    if is_laborious and outgrows(last.lines, before.lines, MOST_LINES):
        return True
    return takes_too_long(last.seconds) and takes_too_long(seconds_again())  # not a hiccup

"""A function's cases, each with what the reference made of it."""

import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from ..tracing.guard import Outcome, Watcher, run_guarded
from ..tracing.turns import between_cells
from .results import Key, differ, lines_differ, with_lists

Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Case:
    arguments: Arguments
    key: Key
    result: Any
    left: Arguments  # the arguments afterwards
    printed: str | None  # None, unless printing is the job

    @cached_property
    def size(self) -> float:
        """The length of its lists and texts, or if it has none, the size of its numbers."""
        arguments = with_lists(self.arguments)
        lengths = [len(x) for x in arguments if isinstance(x, list | dict | set)]
        numbers = [len(x) if isinstance(x, str) else x for x in arguments]
        sizes = [min(abs(x), 1e100) for x in numbers if isinstance(x, int | float)]
        return sum(lengths) if lengths else sum(sizes)

    def difference(self, outcome: Outcome, left: Arguments) -> str:
        """How a run on this case falls short, if it does."""
        if self.printed is None:
            found = differ(self.result, outcome.result, self.key)
        else:
            found = lines_differ(self.printed, outcome.printed)
        is_to_be_changed = bool(differ(self.arguments, self.left))
        return found or (differ(self.left, left) if is_to_be_changed else "")


def cases_for(reference: Callable[..., Any], cases: list[Arguments], key: Key) -> list[Case]:
    solved = [_solve(reference, arguments, key) for arguments in cases]
    if any(case.printed for case in solved) and all(case.result is None for case in solved):
        return solved
    return [replace(case, printed=None) for case in solved]


def _solve(reference: Callable[..., Any], arguments: Arguments, key: Key) -> Case:
    left = deepcopy(arguments)
    with between_cells(), redirect_stdout(io.StringIO()) as printed:  # It would show the answer.
        result = reference(*left)
        result = list(result) if isinstance(result, Iterator) else deepcopy(result)
    return Case(arguments, key, result, left, printed.getvalue())


def run_on(
    function: Callable[..., Any], case: Case, watcher: Watcher | None = None
) -> tuple[Outcome, Arguments]:
    """What it did, and how it left its own copy of the arguments."""
    left, outcome = deepcopy(case.arguments), Outcome(minds_output=case.printed is not None)
    return run_guarded(partial(function, *left), outcome=outcome, watcher=watcher), left

"""One way of calling a solver, followed through larger towers until something goes wrong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from ...puzzle.rules import Variant
from ...tracing.guard import MOST_LINES
from ..moves.headway import Headway
from ..moves.readings import is_right_backwards, labellings, without_bare_numbers
from ..moves.replaying import MovesVerdict
from ..moves.written import Labelling
from .conventions import Convention
from .one_call import SolverCall, call_solver

FIRST_LINES = 1_200_000  # for one or two disks, where nearly every endless loop shows itself
RETRY_LINES = 500  # for each further convention, once one has run out of lines
LABORIOUS = 10_000  # lines run
WRONG_KIND = (TypeError, AttributeError, KeyError, IndexError, ValueError)  # of rod, perhaps


@dataclass(frozen=True)
class Settings:
    """What the caller has said about the solver. Whatever is None has to be found out."""

    arguments: str | None = None
    rods: Sequence[Any] | None = None
    first_disk: int | None = None


@dataclass(frozen=True)
class Interpretation:
    """One reading of a solver, at its first failure or at the last n if there was none."""

    call: SolverCall
    labelling: Labelling
    ruling: MovesVerdict

    @cached_property
    def headway(self) -> Headway:
        verdict, run = self.ruling.verdict, self.call.outcome
        return self.ruling.headway._replace(
            is_solved_backwards=self._is_solved_backwards(),
            gave_something=verdict == "unreadable",
            did_not_crash=verdict != "crashed",
            took_the_rods=run.error not in WRONG_KIND,
            lines_before_a_crash=run.lines if run.crash else 0,
        )

    def _is_solved_backwards(self) -> bool:
        call = self.call
        if not self.ruling.bad_move or call.n > 1:
            return False
        for n in (1, 2, 3):
            if n > 1:
                call = call.again(n, LABORIOUS)
            if not is_right_backwards(call.variant, n, call.transcript.moves, self.labelling):
                return False
        return True


def interpretations(
    variant: Variant,
    function: Callable[..., Any],
    convention: Convention,
    sizes: Sequence[int],
    settings: Settings,
    enough: int,
    ran_away: int,
) -> Iterator[Interpretation]:
    """One for each labelling of its moves."""

    @cache
    def call(n: int) -> SolverCall:
        earlier = call(n - 1).outcome.lines if n > 1 else 0
        return call_solver(variant, function, convention, n, _budget(n, earlier, ran_away))

    def ruling(n: int, labelling: Labelling) -> MovesVerdict:
        found, written = call(n).ruling(labelling), call(n).transcript.moves
        bare = 0 < len(written) < 3 and written[0].numbers and found.verdict != "correct"
        if bare and call(n + 1).transcript.has_running_count:  # One move cannot show a count.
            return call(n).ruling(labelling, without_bare_numbers(written))
        return found

    for labelling in _labellings(variant, convention, settings):
        for n in sizes:
            trial = Interpretation(call(n), labelling, ruling(n, labelling))
            laborious = n >= enough and call(n).outcome.lines > LABORIOUS
            if trial.ruling.verdict != "correct" or laborious:
                break
        was_busy = n > 1 and call(n - 1).outcome.lines > MOST_LINES // 10
        if was_busy and call(n).outcome.stopped == "lines":
            why = "It has so much to do that I stopped it."
            trial = replace(trial, ruling=MovesVerdict("undecided", n, why))
        yield trial
        if call(n).outcome.stopped or not call(1).transcript.moves:
            return  # Another labelling would change nothing.


def _budget(n: int, earlier: int, ran_away: int) -> int:
    """A search has far more to do with each new disk, so it grows with the lines run for n - 1."""
    if n <= ran_away:  # Called in another way, it was endless for this n.
        lines = 30 * earlier + RETRY_LINES
    else:
        lines = max(MOST_LINES if n > 2 else min(FIRST_LINES, MOST_LINES), 10 * earlier)
    return min(lines, 10 * MOST_LINES)


def _labellings(variant: Variant, convention: Convention, settings: Settings) -> list[Labelling]:
    """A solver usually writes the labels that it was given, so those come first."""
    given = list(labellings(variant, convention.names))
    if convention.form:  # The lists and the disks in them are ours.
        return given[:1]
    others = [x for x in labellings(variant) if x not in given and settings.rods is None]
    return [x for x in given + others if settings.first_disk in (None, x.first_disk)]

"""Step 2 of reading a solver: make one call, find its moves, and put its variables back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...puzzle.jobs import Job
from ...puzzle.rules import Variant
from ...tracing.guard import MOST_LINES, Outcome, run_guarded
from ...tracing.state import Snapshot
from ..moves.readings import judge
from ..moves.replaying import MovesVerdict
from ..moves.transcript import Transcript, as_data
from ..moves.written import Labelling, WrittenMove
from .channels import Channel, channels_of, find_moves
from .conventions import LISTS, Convention
from .lists import Rods, renew_own_rods, starting_rods
from .recording import Marks, Recorder


@dataclass(frozen=True)
class SolverCall:
    """What one call did, and the moves found in it."""

    variant: Variant
    function: Callable[..., Any]
    convention: Convention
    n: int
    outcome: Outcome
    recorder: Recorder | None
    channel: Channel
    used_up: bool  # It took things out of lists of its own, which we had not set up.

    @property
    def transcript(self) -> Transcript:
        return self.channel.transcript

    def ruling(
        self, labelling: Labelling, written: Sequence[WrittenMove] | None = None
    ) -> MovesVerdict:
        if self.outcome.error is NotImplementedError:
            return MovesVerdict("not attempted", self.n)
        ruling = judge(self.variant, self.n, written or self.transcript.moves, labelling)
        # Popping an empty list is only the symptom of an earlier illegal move.
        symptom = self.outcome.crash and ruling.verdict == "illegal"
        if self.outcome.trouble and not symptom:
            verdict, why = self.outcome.trouble
            so_far = ruling.moves if self.outcome.crash else ()
            written, aimed = ruling.written[: len(so_far)], ruling.aimed and bool(so_far)
            return MovesVerdict(verdict, self.n, why, so_far, written=written, aimed=aimed)
        if self.channel.unreadable:
            return MovesVerdict("unreadable", self.n, self.channel.unreadable)
        return ruling

    def again(self, n: int, lines: int = MOST_LINES, record: bool = False) -> "SolverCall":
        """The same way of calling it, for this n."""
        return call_solver(self.variant, self.function, self.convention, n, lines, record)

    @cached_property
    def recorded(self) -> Recorder:
        """The inner calls, from a second run. Noting them is slow, so it waits until now."""
        lines = 20_000 if self.outcome.stopped else 2 * self.outcome.lines + 1_000
        recorder = self.again(self.n, lines, record=True).recorder
        assert recorder
        return recorder

    @property
    def text(self) -> str:
        """Every line that it printed or gave back."""
        result = self.outcome.result
        items = result if type(result) in (list, tuple) else [result]
        return "\n".join([self.outcome.printed, *(x for x in items if type(x) is str)])

    def calls(self, ruling: MovesVerdict) -> Job | None:
        return None if self.outcome.stopped else self.recorded.tree(ruling.written)


def call_solver(
    variant: Variant,
    function: Callable[..., Any],
    convention: Convention,
    n: int,
    lines: int = MOST_LINES,
    record: bool = False,
) -> SolverCall:
    # Most endless loops show with one or two disks, when there can be little to say.
    outcome = Outcome(room=0.02 if n <= 2 else 1)
    rods = Rods(starting_rods(variant, n, convention.top_first), convention.names, outcome)
    args, kwargs = convention.bind(variant, n, rods.lists)
    logs = [x for x in (*args, *kwargs.values()) if type(x) is list and not x]

    def progress() -> Marks:
        return {
            "printed": outcome.characters,
            "yielded": len(outcome.items),
            LISTS: len(rods.moves),
        }

    def best_of(channels: Iterable[Channel]) -> Channel:
        return find_moves(channels, variant, n, convention.names, outcome.result)

    recorder = Recorder(convention.height_name, progress) if record else None
    with Snapshot(function, *logs) as state:
        if convention.own is not None:
            renew_own_rods(variant, n, state, convention.own)
        run_guarded(
            lambda: _copied_as_it_comes(function(*args, **kwargs)), lines, outcome, recorder
        )
        has_shrunk = any(len(now) < len(old) for now, old in state.lists.values())
        if rods.moves:
            channel = Channel(LISTS, transcript=Transcript(rods.moves))
        elif not outcome.trouble:
            channel = best_of(channels_of(outcome, state))
        elif outcome.crash and convention.own is not None:  # It may have made an illegal move.
            channel = best_of([Channel("printed", outcome.printed)])
        else:
            channel = Channel()
        if recorder:
            recorder.follow(channel.name, channel.work, channel.start)
    used_up = has_shrunk and convention.own is None
    return SolverCall(variant, function, convention, n, outcome, recorder, channel, used_up)


def _copied_as_it_comes(result: Any) -> Any:
    """A generator may yield the same rods again and again, and change them in between."""
    is_whole = isinstance(result, str | bytes | list | tuple | dict | set)
    return map(as_data, result) if isinstance(result, Iterable) and not is_whole else result

"""Animating a solution. A learner's work is judged first, so this stands above checks/."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from .checks.moves.check import judge_moves
from .checks.moves.readings import without_bare_numbers
from .checks.moves.replaying import MovesVerdict
from .checks.solver.check import check_solver
from .checks.solver.choice import best_interpretation
from .checks.solver.interpretations import Settings
from .checks.solver.ways_forward import settle
from .errors import HanoiError, quoted
from .feedback import is_blank
from .puzzle.jobs import Job, jobs_of
from .puzzle.rules import Variant
from .puzzle.solution import min_moves, recursive_rule, solve
from .views.board import MOST_DISKS, comfortable_sizes, size_for_a_board
from .views.replay import Replay, require_short

if TYPE_CHECKING:  # The widgets load only when they are wanted.
    from .views.player import Player

SLIDER_MAP = 6  # where the slider stops if there is a map


def animate(
    variant: Variant,
    n: int = 3,
    *,
    solver: Callable[..., Any] | None = None,
    moves: Any = None,
    calls: bool = False,
    map: bool = False,
) -> "Player":
    """Watch a shortest solution, your own `solver`, or a fixed list of `moves`.

    `calls` adds the call stack and the recursion tree; `map` adds the map of all positions.

    >>> from hanoi_edu import twisted
    >>> player = animate(twisted, 2)
    >>> player.slider.value = 3
    >>> len(player.moves)
    26
    """
    from .views.player import Player

    n = size_for_a_board(variant, n)
    if solver is not None and moves is not None:
        raise HanoiError("Give either solver= or moves=, not both.")
    if calls and solver is None and (moves is not None or not recursive_rule(variant)):
        raise HanoiError(
            "There are no calls to show: these moves do not come from a recursive function. "
            "Pass your own as solver=, or leave out calls=True."
        )
    if moves is not None:
        ruling = judge_moves(variant, n, moves)[0]
        if ruling.verdict == "unreadable":
            raise HanoiError(ruling.why)
        return Player(n, lambda _: Replay(variant, ruling, map=map))
    if recursive_rule(variant):
        require_short(min_moves(variant, n))
    run = partial(_shortest, variant) if solver is None else _runs_of(variant, solver)

    def replay_for(n: int) -> Replay:
        ruling, tree = run(n)
        return Replay(variant, ruling, tree() if calls else None, map)

    top = min(comfortable_sizes(variant), SLIDER_MAP if map else MOST_DISKS)
    return Player(n, replay_for, top)


Showing = tuple[MovesVerdict, Callable[[], Job | None]]  # The tree is built only if it is wanted.


def _shortest(variant: Variant, n: int) -> Showing:
    solution = solve(variant, n)
    return MovesVerdict("correct", n, moves=tuple(solution)), partial(jobs_of, solution)


def _runs_of(variant: Variant, solver: Callable[..., Any]) -> Callable[[int], Showing]:
    if is_blank(solver):
        return lambda n: (MovesVerdict("not attempted", n), lambda: None)
    if not callable(solver):
        raise HanoiError(
            f"solver= takes the function itself, with no brackets, not {quoted(solver)}."
        )
    trial = settle(Settings(), partial(best_interpretation, variant, solver, (1, 2, 3)))
    if trial is None:
        raise HanoiError(check_solver(variant, solver).message)

    def run(n: int) -> Showing:
        made, ruling = trial.call, trial.ruling
        endless = made.outcome.stopped in ("time", "lines")  # Do not wait twice.
        if n < made.n or (n > made.n and not endless):
            made = made.again(n)
            counts = trial.call.transcript.has_running_count
            ruling = made.ruling(
                trial.labelling, without_bare_numbers(made.transcript.moves) if counts else None
            )
        return replace(ruling, n=n), partial(made.calls, ruling)

    return run

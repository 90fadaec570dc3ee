"""Step 3 of reading a solver: of the ways to call it, take the one that gets furthest.

moves/headway.py says what "further" is. The rest of this file only leaves out calls that are
no use: those that cannot win, and those whose moves would be an accident.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from ...puzzle.rules import Variant
from ..moves.lines import MARKERS
from .conventions import DISKS, LISTS, Convention, conventions, spares_of
from .doubts import unless_in_doubt
from .interpretations import LABORIOUS, Interpretation, Settings, interpretations
from .one_call import SolverCall

MOST_RUNAWAYS = 30


def best_interpretation(
    variant: Variant,
    function: Callable[..., Any],
    sizes: Sequence[int],
    settings: Settings,
    enough: int = 1,
) -> Interpretation | None:
    """The first reading that is right for every size, or else the one that gets furthest.

    Sizes past `enough` are spared a solver that is already working hard, such as a search.
    None if no way of calling it fits.
    """
    tried: list[Interpretation] = []
    runaways: list[int] = []  # the n of each call that worked hard and had to be stopped
    best = None
    for convention in conventions(variant, function, settings.arguments, settings.rods):
        if best and (len(runaways) > MOST_RUNAWAYS or _is_settled(best, convention)):
            continue
        ran_away = max(runaways, default=0)
        trials = interpretations(variant, function, convention, sizes, settings, enough, ran_away)
        for trial in trials:
            run = trial.call.outcome
            if trial.ruling.verdict == "correct" or run.stopped == "time":
                return unless_in_doubt(trial, [])
            if run.stopped and (run.stopped != "depth" or run.lines > LABORIOUS):
                runaways.append(trial.ruling.n)
            tried.append(trial)
            if best and _is_an_accident(trial.call, best.call):
                continue
            if not best or trial.headway > best.headway:
                best = trial
    return best and unless_in_doubt(best, tried)


def _is_settled(best: Interpretation, next_up: Convention) -> bool:
    """Moving one disk shows which parameter is which, and moving two, what a rod should be."""
    so_far, n = best.call.convention, best.ruling.n
    if best.ruling.verdict in ("crashed", "unreadable") or so_far.may_mistake_the_height:
        return False
    variant = best.call.variant
    has_other_ends = _ends(so_far, variant) != _ends(next_up, variant)
    return n > 1 and (has_other_ends or (n > 2 and next_up.own is None))


def _ends(convention: Convention, variant: Variant) -> list[tuple[str, str]]:
    """What one disk can settle: not the spares, nor which way up a list of disks is."""
    fills = [(p.name, DISKS[0] if fill in DISKS else fill) for p, fill in convention.fills]
    return [(name, fill) for name, fill in fills if fill not in spares_of(variant)]


def _is_an_accident(call: SolverCall, earlier: SolverCall) -> bool:
    """Did it take a rod for n, ignore our lists, or name our rods only in a skipped line?"""
    moved_height = call.convention.height_name != earlier.convention.height_name
    ran = earlier.n > 1 or not earlier.outcome.trouble
    if ran and moved_height and call.convention.may_mistake_the_height:
        return True
    if call.convention.form:
        return not (call.channel.name == LISTS or call.transcript.note or call.outcome.trouble)
    return any(re.search(f"[{MARKERS}].*[{MARKERS}]", x) for x in call.transcript.skipped)

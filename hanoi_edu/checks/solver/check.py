"""The verdict on a solver."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...errors import from_one_to, whole_number
from ...feedback import Feedback, not_attempted
from ...puzzle.rules import Variant, require_variant
from ...puzzle.solution import known_counts, min_moves, quick_sizes, recursive_rule
from ...tracing.diagnosis import after_a_return, runaway_chain, unheard_generator
from ...tracing.guard import name_of_function
from ...views.board import comfortable_sizes
from ..function import unless_function
from ..method import Barred, fault_of_method, require_a_list
from ..moves.check import feedback_on_moves, how_moves_were_read, nudge_about_moves
from .choice import best_interpretation
from .common_mistakes import about_the_code, broken_promise
from .conventions import parameters_of
from .interpretations import Interpretation, Settings
from .ways_forward import Attempt, offer_of_settings, repair, settle, wrapper


def check_solver(
    variant: Variant,
    function: Callable[..., Any],
    *,
    arguments: str | None = None,
    rods: Sequence[Any] | None = None,
    first_disk: int | None = None,
    up_to: int | None = None,
    recursion: bool = True,
    without: Barred = (),
) -> Feedback:
    """Run a solver for n = 1, 2, ... and report the smallest failure.

    To say how to call it: `arguments="n source target spare"`, `rods=(1, 2, 3)` or `"lists"`,
    `first_disk=0`. `recursion=False` asks for a loop, and `without` lists functions, or
    their names, that it may not hand the work to.

    >>> from hanoi_edu import classic
    >>> def hanoi(n, a, b, c):
    ...     return hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c) if n else []
    >>> check_solver(classic, hanoi).ok
    True
    """
    require_variant(variant)
    if first_disk is not None:
        first_disk = whole_number(first_disk, "first_disk", 0, 1)
    sizes = range(1, _largest_size(variant, up_to) + 1)
    require_a_list(without)
    if (refusal := unless_function(function)) is not None:
        return refusal
    stated = Settings(arguments, rods, first_disk)
    attempt = partial(best_interpretation, variant, function, sizes, enough=up_to or 6)
    trial = settle(stated, attempt)
    if trial is None:
        names = ", ".join(p.name for p in parameters_of(function))
        why = (
            f"I cannot tell how to call {name_of_function(function)}({names}). Give it the "
            "parameters (n, source, spare, target), or n alone, and give any others a default."
        )
        return Feedback("unreadable", why, offer=wrapper(variant))
    if trial.ruling.verdict == "not attempted":
        return not_attempted("Replace NotImplementedError with your code")
    if trial.ruling.verdict == "correct":
        feedback = _on_right_moves(trial, recursion, without)
    else:
        feedback = _advised(trial, stated, attempt)
    return replace(feedback, reading=_how_it_was_read(trial, stated))


def _on_failure(trial: Interpretation) -> Feedback:
    variant, ruling = trial.call.variant, trial.ruling
    was_replayed = ruling.labelling and ruling.written and ruling.verdict != "unreadable"
    calls = trial.call.calls(ruling) if was_replayed else None
    feedback = feedback_on_moves(variant, ruling, calls)
    details = [*feedback.details, broken_promise(variant, ruling, calls)]
    if trial.call.outcome.stopped == "depth":
        details.append(runaway_chain([call.before.label for call in trial.call.recorded.deepest]))
    if ruling.n > 1:
        details.append(f"It works for {from_one_to(ruling.n - 1)}.")
    return replace(feedback, details=tuple(filter(None, details)))


def _advised(trial: Interpretation, stated: Settings, attempt: Attempt) -> Feedback:
    variant, ruling, function = trial.call.variant, trial.ruling, trial.call.function
    offer = offer_of_settings(trial, stated, attempt)
    advice = (
        after_a_return(function) or unheard_generator(function) or repair(trial, stated, attempt)
    )
    if ruling.verdict == "unreadable" and not (advice or offer):
        offer = wrapper(variant)
    if ruling.verdict == "undecided" and trial.call.outcome.stopped == "lines":
        offer = "Pass a smaller up_to."
    advice = advice or nudge_about_moves(variant, ruling, about_the_code(ruling, trial.call))
    return replace(_on_failure(trial), nudge=advice, offer=offer)


def _how_it_was_read(trial: Interpretation, stated: Settings) -> str:
    made, convention = trial.call, trial.call.convention
    call = convention.in_words(made.variant, name_of_function(made.function))
    if convention.own is not None:
        call += ", with a new tower on its own rods"
    reading = how_moves_were_read(made.variant, trial.ruling, made.transcript, made.channel.name)
    tried_others = convention.passes_rods and stated == Settings()
    if trial.ruling.verdict == "unreadable" and tried_others and not reading:
        reading = "I tried other orders and kinds of rod too."
    return f"I called {call}. {reading}".strip()


def _on_right_moves(trial: Interpretation, recursion: bool, without: Barred) -> Feedback:
    made, variant = trial.call, trial.call.variant
    feedback = feedback_on_moves(variant, trial.ruling, None)
    if wrong := made.channel.overruled:
        why = (
            f"The moves that it {made.channel.name} are right, but the ones that it {wrong} "
            "are not, and I cannot tell which you mean. Make them agree, or give only one lot."
        )
        return replace(feedback, verdict="undecided", message=why)
    if without or not recursion:
        asked = None if recursion else False
        fault = fault_of_method(made.function, made.recorded, made.outcome.borrowed, asked, without)
        if fault is not None:
            return replace(feedback, verdict=fault.verdict, message=fault.message)
    by_search = "" if recursive_rule(variant) else ", compared with exhaustive search"
    message = f"Legal and as short as possible for {from_one_to(made.n)}{by_search}."
    return replace(feedback, message=message, details=tuple(_notes(trial)))


def _notes(trial: Interpretation) -> Iterator[str]:
    made = trial.call
    no_disks = made.again(0, 20_000)
    verdict = no_disks.ruling(trial.labelling).verdict
    if verdict not in ("correct", "unreadable"):
        does = {"never ends": "never ends", "crashed": "crashes"}.get(verdict, "makes a move")
        yield f"A note: with n = 0 it {does}. A tower of no disks needs no moves."
    defaults = getattr(made.function, "__defaults__", None) or ()
    if made.channel.work is not None and any(made.channel.work is x for x in defaults):
        yield "A note: a default list is made only once, so it keeps the moves of earlier calls."


def _largest_size(variant: Variant, up_to: int | None) -> int:
    if up_to is not None:
        up_to = whole_number(up_to, "up_to", 1, 12)
        whole_number(min_moves(variant, up_to), "The number of moves at up_to", 0, 20_000)
        return up_to
    if recursive_rule(variant):
        return max(6, comfortable_sizes(variant))
    return len(known_counts(variant, min(8, quick_sizes(variant))))

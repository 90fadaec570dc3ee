"""Ways forward for a solver that has not passed. Each is tried before it is offered."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import permutations
from typing import Any

from ...errors import HanoiError
from ...puzzle.rules import Variant
from ...tracing.repairs import first_that_helps
from ...tracing.state import Snapshot
from ..moves.headway import Headway
from ..moves.lines import role_of
from ..moves.written import as_typed
from .interpretations import LABORIOUS, Interpretation, Settings

Attempt = Callable[[Settings], Interpretation | None]


def offer_of_settings(trial: Interpretation, stated: Settings, attempt: Attempt) -> str:
    """The first change of settings that makes the solver pass, if there is one."""
    if trial.ruling.n > 2 or trial.call.outcome.stopped:
        return ""
    for settings in _other_settings(trial, stated):
        with suppress(HanoiError):  # These settings do not fit its parameters.
            again = attempt(settings) if settings != stated else None
            if again and again.ruling.verdict == "correct":
                changes = " and ".join(_changes(stated, settings))
                return f"If that is what you meant, check_solver passes it with {changes}."
    return ""


def _changes(stated: Settings, passing: Settings) -> Iterator[str]:
    for name, value in asdict(passing).items():
        if value == getattr(stated, name):
            continue
        if value is None:
            yield f"no {name}="
        elif name == "rods" and all(type(x) is str and len(x) == 1 for x in value):
            yield f"rods={''.join(value)!r}"
        else:
            yield f"{name}={value!r}"


def _other_settings(trial: Interpretation, stated: Settings) -> Iterator[Settings]:
    convention, variant = trial.call.convention, trial.call.variant
    if stated.first_disk is not None:
        yield replace(stated, first_disk=1 - stated.first_disk)
    if convention.named or stated.arguments:
        words = {variant.source: "source", variant.target: "target", "n": "n", "[]": "moves"}
        places = [words.get(fill, "spare") for _, fill in convention.fills]
        for order in dict.fromkeys(permutations(places)):
            if all((a == b) or not {a, b} & {"n", "moves"} for a, b in zip(order, places)):
                yield replace(stated, arguments=" ".join(order))
    if labels := _labels_it_uses(trial):
        for order in permutations(labels):
            yield replace(stated, rods=order)
    yield replace(stated, rods=None)
    yield Settings()


def _labels_it_uses(trial: Interpretation) -> list[Any]:
    """For a solver that names its own rods: the words that change from one move to the next."""
    call = trial.call
    if call.convention.passes_rods or len(call.variant.rods) > 4:
        return []
    again = call.again(3, LABORIOUS)
    labels = {label for move in again.transcript.moves for label in move[1:3]}
    labels = labels or _words_that_come_and_go(again.text)
    if len(labels) != len(call.variant.rods):
        return []
    place = {"source": 0, "left": 0, "target": 2, "right": 2}
    row = sorted(labels, key=lambda label: (place.get(role_of(label) or label, 1), label))
    return [int(x) if x.isdecimal() else as_typed(x) for x in row]


def _words_that_come_and_go(text: str) -> set[str]:
    """A rod's name is in several moves, but unlike "from" and "to" it is not in all of them."""
    lines = [set(re.findall(r"[^\W\d_]+", line.lower())) for line in text.splitlines()]
    counts = Counter(word for words in lines for word in words)
    common = {word for word, count in counts.items() if count > 2}
    moves = [words for words in lines if words & common]
    return {word for word in common if counts[word] < len(moves)}


def settle(stated: Settings, attempt: Attempt) -> Interpretation | None:
    """The best reading, with the solver's own names for the rods if they show which is the goal."""
    trial = attempt(stated)
    if not trial or trial.ruling.verdict != "unreadable" or stated.rods is not None:
        return trial
    labels = _labels_it_uses(trial)  # such as X, Y, Z, or source, helper, target
    if labels and (all(len(str(x)) == 1 for x in labels) or role_of(str(labels[-1])) == "target"):
        with suppress(HanoiError):
            again = attempt(replace(stated, rods=labels))
            return again if again and again.ruling.n > trial.ruling.n else trial
    return trial


def repair(trial: Interpretation, stated: Settings, attempt: Attempt) -> str:
    """Slips in the Python, rather than in the idea."""
    if trial.call.outcome.stopped:
        return ""
    function = trial.call.function
    names = "|".join(each.__name__ for each in Snapshot(function).functions)
    repairs = {
        (rf"\.append\((?=(?:self\.)?(?:{names})\()", ".extend("): (
            "Here “append” puts a whole list in as one item. Use “extend” to add its moves."
        ),
        (r"""(?<![\w'"])(['"])(?=[^'"]*\{\w[^'"]*\1(?!\.format))""", r"f\1"): (
            'The braces come out as they were typed. Put an f before the opening quote: f"…".'
        ),
    }

    def is_better() -> bool:
        again = attempt(stated)
        return again is not None and _milestones(again) > _milestones(trial)

    return first_that_helps(function, repairs, is_better)


def _milestones(trial: Interpretation) -> Headway:
    """A repair must do more than make one more move legal."""
    ruling = trial.ruling
    return Headway(is_solved=ruling.is_solved, disks=ruling.n, gave_moves=bool(ruling.written))


def wrapper(variant: Variant) -> str:
    """This works for any solver, since it leaves nothing for the check to guess."""
    rods = ", ".join(f'"{rod}"' for rod in variant.rods)
    return (
        "This always works. Wherever your code moves a disk, add noted.append((source, target)), "
        f"with that move's rods as two of {rods} (name your rods, if need be). "
        "Then put your own call for n disks, from "
        f"{variant.source} to {variant.target}, in place of the dots, and check wrapper. "
        "(If it yields, put list(…) round the call.)\n"
        "noted = []\ndef wrapper(n): noted.clear(); ...; return noted"
    )

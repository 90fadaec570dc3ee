"""A solver gets a ✗ only if the fault cannot lie in our call, or in our reading of its moves."""

import re
from dataclasses import replace

from ...errors import quoted
from ..moves.readings import unless_misread
from ..moves.replaying import MovesVerdict
from .channels import ASK
from .conventions import Convention
from .interpretations import LABORIOUS, WRONG_KIND, Interpretation
from .one_call import SolverCall


def unless_in_doubt(reading: Interpretation, tried: list[Interpretation]) -> Interpretation:
    """The same reading, with a "?" for its verdict if that is not sure."""
    call, ruling = reading.call, reading.ruling
    withheld = unless_misread(call.variant, ruling, call.transcript)
    if withheld is ruling and (doubt := _doubt(reading, tried)):
        withheld = MovesVerdict("unreadable", ruling.n, doubt)
    return replace(reading, ruling=withheld)


def _doubt(reading: Interpretation, tried: list[Interpretation]) -> str:
    ruling = reading.ruling
    if ruling.verdict == "crashed" and reading.call.used_up:
        return f"It seems to keep rods that I cannot set up. {ruling.why}"
    if ruling.verdict == "crashed" and _may_be_called_wrongly(reading, tried):
        return f"I may be calling it in the wrong way. {ruling.why}"
    is_silent = ruling.verdict == "unfinished" and ruling.n == 1 and not ruling.written
    if is_silent and not any(_moves_three_disks(x.call) for x in tried):
        return f"I saw no moves, for one disk or for three. {ASK}"
    if reading.headway.is_solved_backwards and _may_point_backwards(ruling.written[0].text):
        return f"I cannot tell which rod is the source in {quoted(ruling.written[0].text)}. {ASK}"
    return ""


def _may_point_backwards(line: str) -> bool:
    """In words that we do not know, the target may rightly come first."""
    has_words = re.search(r"[^\W\d]{2}", line)
    return bool(has_words) and not re.search(r"(?i)\b(to|from)\b|[<>→]", line)


def _may_be_called_wrongly(crash: Interpretation, tried: list[Interpretation]) -> bool:
    """A fault of its own stops it in the same way, whatever kind of rod it is given."""
    if crash.call.outcome.error not in WRONG_KIND or crash.ruling.n > 1:
        return False
    kinds = {_kind(x.call.convention) for x in tried}
    crashed = [x.call for x in tried if x.ruling.verdict == "crashed"]
    alike = {_kind(x.convention) for x in crashed if x.outcome.crash == crash.call.outcome.crash}
    return crash.call.convention.is_guess or (len(alike) == 1 and len(kinds) > 1)


def _moves_three_disks(call: SolverCall) -> bool:
    return not call.outcome.trouble and bool(call.again(3, LABORIOUS).transcript.moves)


def _kind(convention: Convention) -> tuple[object, ...]:
    rods = convention.form or type(convention.labels[0])
    return rods, *sorted(fill for _, fill in convention.fills if not fill.isupper())

"""The one rule for choosing among readings of moves: take the one that gets furthest."""

from typing import NamedTuple


class Headway(NamedTuple):
    """How far a reading gets. Of two, the first line in which they differ decides."""

    is_solved: bool
    is_solved_backwards: bool = False  # if every move is taken to name its target first
    disks: int = 0  # in the tower at which it went wrong
    gave_moves: bool = False
    begins_legally: bool = False
    is_aimed: bool = False  # It sets out from the source and ends on the target.
    legal_moves: int = 0
    # Where the moves are level, a solver's call may still have got further.
    gave_something: bool = False  # even if we cannot read it
    did_not_crash: bool = False
    took_the_rods: bool = False  # It raised no error that the wrong kind of rod would raise.
    lines_before_a_crash: int = 0

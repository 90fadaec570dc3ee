"""Judging written moves by replaying them under the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...errors import quoted
from ...puzzle.referee import Ruling, ending
from ...puzzle.rules import Move, Variant, broken_rule, make_move, name_of, size_of, tower
from .headway import Headway
from .written import Labelling, Unreadable, WrittenMove, as_typed


@dataclass(frozen=True)
class MovesVerdict(Ruling):
    """A ruling, with the reading that led to it."""

    written: Sequence[WrittenMove] = ()
    labelling: Labelling | None = None
    aimed: bool = False  # It sets out from the source and ends on the target, legally or not.

    @property
    def headway(self) -> Headway:
        return Headway(
            is_solved=self.is_solved,
            disks=self.n,
            gave_moves=bool(self.written),
            begins_legally=bool(self.moves) and self.n > 1,  # For one disk, that shows nothing.
            is_aimed=self.aimed,
            legal_moves=len(self.moves),
        )


def replay(
    variant: Variant, n: int, written: Sequence[WrittenMove], labelling: Labelling
) -> MovesVerdict:
    rod = dict(zip(labelling.labels, variant.rods))
    for move in written:
        if move.source not in rod or move.target not in rod:
            return _no_such_rod(n, move, written[:50], labelling.labels)
    ends = (rod[written[0].source], rod[written[-1].target]) if written else ()
    ruling = MovesVerdict("illegal", n, written=written, labelling=labelling)
    ruling = replace(ruling, aimed=ends == (variant.source, variant.target))
    stacks = tower(variant, n, variant.source)
    moves: list[Move] = []
    for move in written:
        source, target = rod[move.source], rod[move.target]
        giver = stacks[variant.rods.index(source)]
        why_not = broken_rule(variant, stacks, source, target)
        if giver and move.disk is not None and variant.allows(source, target):
            named = labelling.size(move.disk)
            if named != size_of(variant, giver[-1]):
                why_not = (
                    f"Only the top disk of a rod can move, and the top of rod {source} is "
                    f"disk {name_of(variant, giver[-1])}, not disk {named}."
                )
            elif variant.keep_order and labelling.names_another_twin(move.disk, giver[-1]):
                why = str(Unreadable(move.text, "Its number is that of the other twin."))
                return replace(ruling, verdict="unreadable", why=why, moves=tuple(moves))
        if why_not:
            return replace(ruling, why=why_not, moves=tuple(moves), bad_move=(source, target))
        piece = make_move(variant, stacks, source, target)
        moves.append(Move(size_of(variant, piece), source, target))
    return replace(ruling, verdict=ending(variant, n, stacks, len(moves)), moves=tuple(moves))


def _no_such_rod(
    n: int, move: WrittenMove, sample: Sequence[WrittenMove], labels: tuple[str, ...]
) -> MovesVerdict:
    label = move.target if move.source in labels else move.source
    why = f"There is no rod {quoted(label.upper())} among {', '.join(map(as_typed, labels))}."
    fits = sum(x.source in labels and x.target in labels for x in sample)
    error = Unreadable(move.text, why)
    return MovesVerdict("unreadable", n, str(error), aimed=2 * fits >= len(sample))

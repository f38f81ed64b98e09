"""A forced win, and what it is made of. Its name and its length are read from its line alone."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import accumulate
from typing import Self

import msgspec

from gomoku_tui.core.point import Move, parse_move
from gomoku_tui.core.position import Position
from gomoku_tui.core.threats import Threat, threats_through
from gomoku_tui.study.short_wins import five_points, short_win


class Motif(StrEnum):
    FIVE = "five"
    OPEN_FOUR = "open four"
    DOUBLE_FOUR = "double four"
    FOUR_THREE = "four-three"
    DOUBLE_THREE = "double three"
    FORBIDDEN = "forbidden point"  # Black may not block the last four.
    FOURS = "continuous fours"
    THREATS = "threes and fours"
    FORCED = "forced win"  # One of its moves is neither a three nor a four.


class Win(msgspec.Struct, frozen=True):
    """A proven win for the side to move."""

    motif: Motif
    moves: int  # The winner's moves in `line`, the five included.
    line: tuple[str, ...]  # The moves up to the five, against the longest defence found.

    @classmethod
    def of(cls, start: Position, line: Sequence[Move]) -> Self:
        positions = list(accumulate(line, Position.play, initial=start))
        after_each_attack = positions[1:-1:2]
        return cls(_motif(after_each_attack), len(after_each_attack) + 1, tuple(map(str, line)))

    @property
    def parsed_line(self) -> tuple[Move, ...]:
        return tuple(map(parse_move, self.line))


def win_in_two(position: Position) -> Win | None:
    """Or in one."""
    line = short_win(position)
    return Win.of(position, line) if line else None


def threats_made(position: Position, length: int) -> list[Threat]:
    """The fours, or the open threes, that the last stone is part of."""
    last_move = position.moves[-1]
    if isinstance(last_move, str):
        return []
    return [threat for threat in threats_through(position, last_move) if threat.length == length]


def fork_made(position: Position) -> Motif | None:
    """The two threats at once that the last move made, if it did."""
    fours = threats_made(position, 4)
    threes = threats_made(position, 3)
    if len(fours) > 1:
        return Motif.DOUBLE_FOUR
    if fours and threes:
        return Motif.FOUR_THREE
    if len(threes) > 1:
        return Motif.DOUBLE_THREE
    return None


def _motif(after_each_attack: list[Position]) -> Motif:
    """The five itself is not among the attacks."""
    if not after_each_attack:
        return Motif.FIVE
    if _block_is_forbidden(after_each_attack[-1]):
        return Motif.FORBIDDEN
    first = after_each_attack[0]
    fork = fork_made(first)
    if len(after_each_attack) == 1:
        if fork is Motif.DOUBLE_FOUR:
            return fork
        if any(len(four.shape.completions) > 1 for four in threats_made(first, 4)):
            return Motif.OPEN_FOUR
    if not all(threats_made(after, 4) or threats_made(after, 3) for after in after_each_attack):
        return Motif.FORCED
    if len(after_each_attack) == 2 and fork in (Motif.FOUR_THREE, Motif.DOUBLE_THREE):
        return fork
    only_fours = all(threats_made(after, 4) for after in after_each_attack)
    return Motif.FOURS if only_fours else Motif.THREATS


def _block_is_forbidden(position: Position) -> bool:
    fives = five_points(position, position.to_move.other)
    return len(fives) == 1 and not position.is_legal(fives[0])

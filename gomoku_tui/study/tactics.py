"""Forced wins: proving one, playing it out to five, and naming what it is made of."""

from collections.abc import Callable
from enum import StrEnum
from math import exp
from typing import Final

import msgspec

from gomoku_tui.core.point import PASS, Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.threats import threats
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.request import Line, Request

_SCALE: Final = 200  # A lead of so many points wins e times as often as it loses.
_PATIENCE_MS: Final = 10_000
_FOLLOWING_NODES: Final = 1_000_000  # A proof ends a search early, so few use this many.


class Motif(StrEnum):
    FIVE = "five"
    OPEN_FOUR = "open four"
    DOUBLE_FOUR = "double four"
    FOUR_THREE = "four-three"
    DOUBLE_THREE = "double three"
    FOURS = "continuous fours"
    THREATS = "threes and fours"


class Win(msgspec.Struct, frozen=True):
    """A proven win for the side to move."""

    motif: Motif
    moves: int  # The winner needs no more, five included, against any defence.
    line: tuple[str, ...]  # To five, against the longest defence found.


def winning_chance(score: int, plies: int) -> float:
    """Those of the side to move. Only a proof gives 0 or 1."""
    return float(plies > 0) if plies else min(0.99, max(0.01, 1 / (1 + exp(-score / _SCALE))))


async def best_line(engine: OwnEngine, position: Position, nodes: int, avoid: Move = PASS) -> Line:
    barred = frozenset([avoid] if isinstance(avoid, Point) else [])
    thought = await engine.think(Request(position, _PATIENCE_MS, nodes=nodes, avoid=barred))
    return thought.lines[0] if thought.lines else Line(1, 0, 0, 0, 0, (thought.move,))


async def play_out(
    engine: OwnEngine,
    start: Position,
    proof: Line,
    known: Callable[[Position], Line | None] = lambda position: None,
) -> Win | None:
    """None if the engine does not see its proof through: then nothing is claimed."""
    positions = [start, start.play(proof.moves[0])]
    while not (position := positions[-1]).outcome:
        line = known(position) or await best_line(engine, position, _FOLLOWING_NODES)
        if len(positions) > 2 * proof.plies or (
            position.to_move is start.to_move and line.plies <= 0
        ):
            return None
        positions.append(position.play(line.moves[0]))
    if position.outcome.winner is not start.to_move:
        return None
    moves: tuple[Move, ...] = position.moves[len(start.moves) :]
    all_fours = all(_made(after, 4) for after in positions[1:-1:2])
    plies = (
        len(moves) if all_fours and start.rule is not Rule.CARO else max(len(moves), proof.plies)
    )
    count = (plies + 1) // 2
    return Win(_motif(positions[1], count, all_fours), count, tuple(map(str, moves)))


def has_threat(position: Position, length: int) -> bool:
    """Whether the side that just moved has a four, or an open three."""
    return any((t.colour, t.length) == (position.to_move.other, length) for t in threats(position))


def _made(position: Position, length: int) -> int:
    """How many fours or open threes the last stone is part of."""
    last = position.moves[-1]
    own = (t for t in threats(position) if isinstance(last, Point) and last in t.shape.stones)
    return sum(threat.length == length for threat in own)


def _motif(after_first: Position, moves: int, all_fours: bool) -> Motif:
    if moves == 1:
        return Motif.FIVE
    fours, threes = _made(after_first, 4), _made(after_first, 3)
    if moves == 2 and fours > 1:
        return Motif.DOUBLE_FOUR
    if moves == 2 and any(t.length == 4 and t.shape.completions[1:] for t in threats(after_first)):
        return Motif.OPEN_FOUR
    if moves == 3 and fours and threes:
        return Motif.FOUR_THREE
    if moves == 3 and threes > 1:
        return Motif.DOUBLE_THREE
    return Motif.FOURS if all_fours else Motif.THREATS

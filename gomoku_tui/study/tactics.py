"""Forced wins: proving one, playing it out to five, and naming what it is made of."""

from collections.abc import Callable
from enum import StrEnum
from math import exp
from typing import Final

import msgspec

from gomoku_tui.core.point import Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.threats import Threat, threats
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.request import Line, Request

_SCORE_SCALE: Final = 200  # A lead of so many points wins e times as often as it loses.
_LEAST_ESTIMATE: Final = 0.01
_MOST_ESTIMATE: Final = 0.99
_TIME_LIMIT_MS: Final = 10_000
_PLAY_OUT_NODES: Final = 1_000_000  # A proof ends a search early, so few use this many.


class Motif(StrEnum):
    """How a forced win is made."""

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
    moves: int  # The most that the winner needs against any defence, the five included.
    line: tuple[str, ...]  # The moves up to the five, against the longest defence found.

    @property
    def needs_threes(self) -> bool:
        return self.motif in (Motif.THREATS, Motif.DOUBLE_THREE)


def winning_chance(score: int, plies: int) -> float:
    """For the side to move. Only a proof gives 0 or 1."""
    if plies > 0:
        return 1.0
    if plies < 0:
        return 0.0
    estimate = 1 / (1 + exp(-score / _SCORE_SCALE))
    return min(_MOST_ESTIMATE, max(_LEAST_ESTIMATE, estimate))


async def best_line(
    engine: OwnEngine, position: Position, nodes: int, avoid: Move | None = None
) -> Line:
    avoided = frozenset([avoid] if isinstance(avoid, Point) else [])
    result = await engine.think(Request(position, _TIME_LIMIT_MS, nodes=nodes, avoid=avoided))
    if result.lines:
        return result.lines[0]
    return Line(rank=1, depth=0, nodes=0, score=0, plies=0, moves=(result.move,))


async def play_out(
    engine: OwnEngine,
    start: Position,
    proof: Line,
    known_proof: Callable[[Position], Line | None] = lambda position: None,
) -> Win | None:
    """Plays both sides of a proven win. None if the engine does not reach the five."""
    attacker = start.to_move
    position = start.play(proof.moves[0])
    positions = [start, position]
    while not position.outcome:
        line = known_proof(position) or await best_line(engine, position, _PLAY_OUT_NODES)
        is_too_long = len(positions) > 2 * proof.plies
        is_unproven = position.to_move is attacker and line.plies <= 0
        if is_too_long or is_unproven:
            return None
        position = position.play(line.moves[0])
        positions.append(position)
    if position.outcome.winner is not attacker:
        return None
    return _describe_win(positions, proof)


def has_threat(position: Position, length: int) -> bool:
    """Whether the side that just moved has a four (length 4), or an open three (length 3)."""
    mover = position.to_move.other
    return any(threat.colour is mover and threat.length == length for threat in threats(position))


def _describe_win(positions: list[Position], proof: Line) -> Win:
    """`positions` go from the start to the five."""
    start = positions[0]
    moves = positions[-1].moves[len(start.moves) :]
    after_each_attack = positions[1:-1:2]
    only_fours = all(_threats_made(position, 4) for position in after_each_attack)
    # A four has one defence, so such a line is the longest. In Caro it can have more than one.
    if only_fours and start.rule is not Rule.CARO:
        plies = len(moves)
    else:
        plies = max(len(moves), proof.plies)
    winner_moves = (plies + 1) // 2
    motif = _motif(positions[1], winner_moves, only_fours)
    return Win(motif, winner_moves, tuple(map(str, moves)))


def _threats_made(position: Position, length: int) -> list[Threat]:
    """The fours, or the open threes, that the last stone is part of."""
    last_move = position.moves[-1]
    return [
        threat
        for threat in threats(position)
        if threat.length == length and last_move in threat.shape.stones
    ]


def _has_open_four(position: Position) -> bool:
    fours = [threat for threat in threats(position) if threat.length == 4]
    return any(len(four.shape.completions) > 1 for four in fours)


def _motif(after_first_move: Position, winner_moves: int, only_fours: bool) -> Motif:
    if winner_moves == 1:
        return Motif.FIVE
    fours = _threats_made(after_first_move, 4)
    threes = _threats_made(after_first_move, 3)
    if winner_moves == 2 and len(fours) > 1:
        return Motif.DOUBLE_FOUR
    if winner_moves == 2 and _has_open_four(after_first_move):
        return Motif.OPEN_FOUR
    if winner_moves == 3 and fours and threes:
        return Motif.FOUR_THREE
    if winner_moves == 3 and len(threes) > 1:
        return Motif.DOUBLE_THREE
    return Motif.FOURS if only_fours else Motif.THREATS

"""Questions to the engine: the best line, and a forced win."""

from collections.abc import Callable
from math import exp
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.request import Line, Request, Solution, SolveRequest, SolveResult
from gomoku_tui.study.short_wins import short_win
from gomoku_tui.study.wins import Win

_SCORE_SCALE: Final = 200  # A lead of so many points wins e times as often as it loses.
_LEAST_ESTIMATE: Final = 0.01
_MOST_ESTIMATE: Final = 0.99
_TIME_LIMIT_MS: Final = 10_000
_SOLVER_NODES: Final = 300_000
_PLAY_OUT_NODES: Final = 1_000_000  # A proof ends a search early, so few use this many.


def winning_chance(score: int, plies: int) -> float:
    """For the side to move. Only a proof gives 0 or 1."""
    if plies > 0:
        return 1.0
    if plies < 0:
        return 0.0
    estimate = 1 / (1 + exp(-score / _SCORE_SCALE))
    return min(_MOST_ESTIMATE, max(_LEAST_ESTIMATE, estimate))


async def best_line(
    engine: OwnEngine,
    position: Position,
    nodes: int,
    avoid: Move | None = None,
    *,
    repeatable: bool = False,
) -> Line:
    avoided = frozenset([avoid] if isinstance(avoid, Point) else [])
    request = Request(position, _TIME_LIMIT_MS, nodes=nodes, avoid=avoided, repeatable=repeatable)
    result = await engine.think(request)
    if result.lines:
        return result.lines[0]
    return Line(rank=1, depth=0, nodes=0, score=0, plies=0, moves=(result.move,))


async def solve(
    engine: OwnEngine, position: Position, attacker: Colour, nodes: int = _SOLVER_NODES
) -> Solution:
    """Whether the attacker wins by threes and fours. Either side may be to move."""
    if position.outcome:
        has_won = position.outcome.winner is attacker
        return Solution(SolveResult.WIN if has_won else SolveResult.NONE)
    search = Request(position, _TIME_LIMIT_MS, nodes=nodes)
    return await engine.solve(SolveRequest(search, attacker))


async def win_by_threats(
    engine: OwnEngine, position: Position, nodes: int = _SOLVER_NODES
) -> Win | None:
    """For the side to move."""
    line = short_win(position) or (await solve(engine, position, position.to_move, nodes)).line
    return Win.of(position, line) if line else None


async def play_out(
    engine: OwnEngine,
    start: Position,
    proof: Line,
    known_proof: Callable[[Position], Line | None] = lambda position: None,
) -> Win | None:
    """Plays both sides of a win that a search has proven. None if it does not reach the five."""
    attacker = start.to_move
    position = start
    while not position.outcome:
        moves = position.moves[len(start.moves) :]
        is_attackers_turn = position.to_move is attacker
        ending = await win_by_threats(engine, position) if is_attackers_turn else None
        if ending:
            return Win.of(start, moves + ending.parsed_line)
        line = known_proof(position) if moves else proof
        line = line or await best_line(engine, position, _PLAY_OUT_NODES)
        is_too_long = len(moves) > 2 * proof.plies
        if is_too_long or (is_attackers_turn and line.plies <= 0):
            return None
        position = position.play(line.moves[0])
    return None

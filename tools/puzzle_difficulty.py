"""Estimates a puzzle's difficulty from which of the computer's levels find its first move."""

from typing import Final

from gomoku_tui.core.point import Move
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.request import Request
from gomoku_tui.learn.puzzles import Puzzle
from gomoku_tui.study.tactics import solve

_LEVELS: Final = range(1, 7)
_SEEDS: Final = range(3)
_NODES: Final = 30_000
_EASIEST: Final = 400
_FOR_NO_LEVEL_FINDING_IT: Final = 900
_PER_MOVE: Final = 110  # A level only begins the win, and a player must finish it.
_PER_STONE: Final = 3  # A crowded board is harder for a person, and not for a level.


async def measure_difficulty(engine: OwnEngine, puzzle: Puzzle) -> int:
    position = puzzle.position()
    moves = []
    for level in _LEVELS:
        for seed in _SEEDS:
            moves.append((await engine.think(Request(position, level=level, seed=seed))).move)
    wrong = {move for move in set(moves) if not await _is_right(engine, puzzle, move)}
    share_wrong = sum(move in wrong for move in moves) / len(moves)
    return (
        _EASIEST
        + round(_FOR_NO_LEVEL_FINDING_IT * share_wrong)
        + _PER_MOVE * (puzzle.win.moves - 1)
        + _PER_STONE * puzzle.stone_count
    )


async def _is_right(engine: OwnEngine, puzzle: Puzzle, move: Move) -> bool:
    exercise = puzzle.exercise()
    if move == exercise.answer[0]:
        return True
    if puzzle.defence:
        return False
    after = exercise.position.play(move)
    if after.outcome:
        return after.outcome.winner is puzzle.to_move
    line = (await solve(engine, after, puzzle.to_move, _NODES)).line
    return 0 < len(line) < len(puzzle.win.line)

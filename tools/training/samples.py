"""Turns games into training positions, each with the move played and a target chance of winning."""

from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine.state import (
    PROVEN,
    win_in,
)
from gomoku_tui.engine.variant import Variant
from tools.selfplay import Game, colour_of_move, read_games

_TD_LAMBDA: Final = 0.7  # How much of a position's target comes from the next position's.
_VALIDATION_INTERVAL: Final = 50  # One game in so many is kept out of training.
_GAMES_TO_FIT_SCALE: Final = 5000
_SCORE_SCALES: Final = range(20, 600, 10)


class Board(NamedTuple):
    variant: Variant
    size: int


class Samples(NamedTuple):
    cells: NDArray[np.uint16]  # All the games' moves, end to end.
    # The rest have one element for each position.
    game_start: NDArray[np.int64]  # An index into `cells`.
    move_count: NDArray[np.int64]
    target: NDArray[np.float32]  # For the side to move.
    is_lost: NDArray[np.bool_]
    is_validation: NDArray[np.bool_]


def read_samples(folders: list[Path]) -> dict[Board, Samples]:
    games_of_board: dict[Board, list[tuple[Game, float]]] = {}
    for folder in folders:
        games = list(read_games([folder]))
        scale = _fit_score_scale(games)  # Each folder may come from another version of the engine.
        print(f"{folder}: {len(games):,} games, in which a lead of {scale} wins 73%")
        for game in games:
            board = Board(game.variant, game.size)
            games_of_board.setdefault(board, []).append((game, scale))
    return {board: _samples(scaled_games) for board, scaled_games in games_of_board.items()}


def _result(game: Game, move_count: int) -> float:
    """For the side that is to move after so many moves."""
    if not game.winner:
        return 0.5
    return 1.0 if game.winner == colour_of_move(move_count) else 0.0


def _opening_length(game: Game) -> int:
    return len(game.cells) - len(game.scores)


def _fit_score_scale(games: list[Game]) -> float:
    """The scale at which sigmoid(score / scale) best predicts the results."""
    scores = []
    results = []
    for game in games[:_GAMES_TO_FIT_SCALE]:
        for move_count, score in enumerate(game.scores, start=_opening_length(game)):
            if abs(score) < PROVEN:
                scores.append(score)
                results.append(_result(game, move_count))
    score_array = np.array(scores)
    result_array = np.array(results)

    def squared_error(scale: int) -> float:
        errors = _sigmoid(score_array / scale) - result_array
        return float((errors**2).sum())

    return min(_SCORE_SCALES, key=squared_error)


def _sigmoid(logits: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(logits / 2)  # This form cannot overflow.


def _samples(scaled_games: list[tuple[Game, float]]) -> Samples:
    cells: list[int] = []
    rows = []
    for game_number, (game, scale) in enumerate(scaled_games):
        is_validation = game_number % _VALIDATION_INTERVAL == 0
        estimates = _sigmoid(np.array(game.scores) / scale).tolist()
        # From the end backward, since each target depends on the next.
        target = _result(game, len(game.cells))
        for index in reversed(range(len(game.scores))):
            score = game.scores[index]
            next_weight = _TD_LAMBDA if abs(score) < PROVEN else 0
            target = (1 - next_weight) * estimates[index] + next_weight * (1 - target)
            if abs(score) < win_in(3):  # The search sees shorter wins without the network.
                move_count = _opening_length(game) + index
                rows.append((len(cells), move_count, target, score < -PROVEN, is_validation))
        cells += game.cells
    game_starts, move_counts, targets, lost_flags, validation_flags = np.array(rows).T
    return Samples(
        cells=np.array(cells, np.uint16),
        game_start=game_starts.astype(np.int64),
        move_count=move_counts.astype(np.int64),
        target=targets.astype(np.float32),
        is_lost=lost_flags.astype(np.bool_),
        is_validation=validation_flags.astype(np.bool_),
    )

"""Turns games into positions to learn from: the move that was chosen, and the chances it had."""

from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine.state import BLACK, PROVEN, WIN
from gomoku_tui.engine.variant import Variant
from tools.selfplay import Game, read_games

_HINDSIGHT: Final = 0.7  # How much of a position's target is that of the next.
_HELD_OUT: Final = 50  # One game in so many.

Board = tuple[Variant, int]


class Samples(NamedTuple):
    cells: NDArray[np.uint16]  # All the games' moves, end to end.
    first: NDArray[np.int64]  # For each position: where its game begins in `cells`,
    made: NDArray[np.int64]  # and how many moves have been made.
    target: NDArray[np.float32]
    lost: NDArray[np.bool_]  # Then its move says little.
    held_out: NDArray[np.bool_]


def read_samples(folders: list[Path]) -> dict[Board, Samples]:
    games: dict[Board, list[tuple[Game, float]]] = {}
    for folder in folders:
        scale = _fitted_scale(played := list(read_games([folder])))
        print(f"{folder}: {len(played):,} games, in which a lead of {scale} wins 73%")
        for game in played:
            games.setdefault((game.variant, game.size), []).append((game, scale))
    return {board: _samples(each) for board, each in games.items()}


def _result(game: Game, count: int) -> float:
    return 0.5 if not game.winner else float((game.winner == BLACK) == (count % 2 == 0))


def _fitted_scale(games: list[Game]) -> float:
    """Each engine's scores have their own."""
    pairs = [
        (score, _result(game, count))
        for game in games[:5000]
        for count, score in enumerate(game.scores, len(game.cells) - len(game.scores))
        if abs(score) < PROVEN
    ]
    scores, results = np.array(pairs).T
    return min(range(20, 600, 10), key=lambda k: ((_chances(scores / k) - results) ** 2).sum())


def _chances(logits: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _samples(games: list[tuple[Game, float]]) -> Samples:
    cells: list[int] = []
    rows = []
    for number, (game, scale) in enumerate(games):
        target, count = _result(game, len(game.cells)), len(game.cells)
        estimates = _chances(np.array(game.scores) / scale).tolist()
        for score, estimate in zip(game.scores[::-1], estimates[::-1], strict=True):
            count -= 1
            hindsight = _HINDSIGHT if abs(score) < PROVEN else 0
            target = (1 - hindsight) * estimate + hindsight * (1 - target)
            if abs(score) < WIN - 3:  # The search sees these without the network.
                rows.append((len(cells), count, target, score < -PROVEN, not number % _HELD_OUT))
        cells += game.cells
    first, counts, targets, lost, held_out = np.array(rows).T
    return Samples(
        np.array(cells, np.uint16),
        first.astype(np.int64),
        counts.astype(np.int64),
        targets.astype(np.float32),
        lost > 0,
        held_out > 0,
    )

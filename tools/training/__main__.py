"""Trains the network on games of `tools.selfplay`, and writes the engine's weights."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The matrices are too small to gain from more.

from argparse import ArgumentParser
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Final

import numpy as np

from gomoku_tui.engine import patterns, shapes, weights
from gomoku_tui.engine.state import (
    CELLS,
    EMPTY,
    FEATURES,
    NEIGHBOURS,
    PATTERNS,
    SIGHT,
    WALL,
    WIDTH,
    cell_at,
)
from tools.training.board_pass import learn
from tools.training.model import HEAD, Floats, Model, shapes_of_patterns
from tools.training.samples import Board, Samples, read_samples

_BATCH: Final = 1024
_RATE: Final = 0.004
_DECAY: Final = 0.02
_LARGEST_MOVE_WEIGHT: Final = 127 / weights.MOVE_WEIGHT_UNIT


@cache
def _empty_board(size: int) -> tuple[Any, Any]:
    stones, lines = np.full(CELLS, WALL), np.zeros((CELLS, 4), np.int32)
    stones[cells := np.array([cell_at(x, y) for x in range(size) for y in range(size)])] = EMPTY
    for n, offset in enumerate(NEIGHBOURS[: 8 * SIGHT]):
        lines[cells, n & 3] += stones[cells + offset] << 2 * (n >> 2)
    return stones.astype(np.uint8), lines


class Trainer:
    def __init__(self, data: dict[Board, Samples]) -> None:
        self.model = Model(seed=1)
        self._data = data
        self._random = np.random.default_rng(1)
        self._swapped = patterns.colours_swapped()
        self._lookups = patterns.pattern_of_codes(), shapes_of_patterns() >> 4 == shapes.FIVE
        self._means, self._squares = self._zeros(), self._zeros()
        self._steps = 0

    def batches(self, *, held_out: bool) -> list[tuple[Board, Any]]:
        """Each is of one board, since each rule has its own tables."""

        def cut() -> Iterator[tuple[Board, Any]]:
            for board, samples in self._data.items():
                order = self._random.permutation(np.flatnonzero(samples.held_out == held_out))
                yield from (
                    (board, part) for part in np.array_split(order, 1 + len(order) // _BATCH)
                )

        batches = list(cut())
        return [batches[index] for index in self._random.permutation(len(batches))]

    def slopes(self, board: Board, chosen: Any) -> tuple[dict[str, Floats], Any]:
        views = weights.VIEWS[board[0]]
        made = {view: self.model.table(view) for view in set(views)}
        sides = [views, views[::-1]][: len(made)]
        tables = np.stack(
            [np.hstack([made[me][0], made[you][0][self._swapped]]) for me, you in sides]
        )
        slopes, row_slopes = self._zeros(), np.zeros((len(sides), PATTERNS, FEATURES), np.float32)
        head, head_slopes = (
            tuple(each[name] for name in HEAD) for each in (self.model.parameters, slopes)
        )
        totals = learn(
            self._data[board],
            chosen,
            _empty_board(board[1]),
            self._lookups,
            tables,
            head,
            (row_slopes, head_slopes),
        )
        for side, (me, _you) in enumerate(sides):
            as_other = row_slopes[side - 1][self._swapped, WIDTH:]
            made[me][1](row_slopes[side][:, :WIDTH] + as_other, slopes)
        return slopes, totals

    def step(self, slopes: dict[str, Floats], rate: float) -> None:
        """AdamW."""
        self._steps += 1
        for name, values in self.model.parameters.items():
            mean, square = self._means[name], self._squares[name]
            mean += 0.1 * (slopes[name] - mean)
            square += 0.01 * (slopes[name] ** 2 - square)
            spread = np.sqrt(square / (1 - 0.99**self._steps)) + 1e-4
            values -= rate * (mean / spread + _DECAY * values)
        moves = self.model.parameters["move_weights"]
        moves.clip(-_LARGEST_MOVE_WEIGHT, _LARGEST_MOVE_WEIGHT, out=moves)

    def _zeros(self) -> dict[str, Floats]:
        return {name: np.zeros_like(values) for name, values in self.model.parameters.items()}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--output", type=Path, default=weights.FILE)
    parser.add_argument("--checkpoint", type=Path, help="an .npz to start from, and to keep up")
    options = parser.parse_args()
    trainer = Trainer(read_samples(options.folders))
    if options.checkpoint and options.checkpoint.exists():
        trainer.model.parameters = dict(np.load(options.checkpoint))
    for epoch in range(options.epochs):
        batches = trainer.batches(held_out=False)
        for number, batch in enumerate(batches):
            done = (epoch + number / len(batches)) / options.epochs
            trainer.step(trainer.slopes(*batch)[0], _RATE * min(50 * done, 1 - done))
        held_out = [trainer.slopes(*batch)[1] for batch in trainer.batches(held_out=True)]
        count, *totals = np.sum(held_out, axis=0)
        report = "Epoch {}: loss {:.4f} on chances and {:.3f} on moves; {:.1%} of moves guessed"
        print(report.format(epoch + 1, *(total / count for total in totals)), flush=True)
        np.savez_compressed(options.output, **trainer.model.whole_numbers())
        if options.checkpoint:
            np.savez(options.checkpoint, allow_pickle=False, **trainer.model.parameters)


if __name__ == "__main__":
    main()

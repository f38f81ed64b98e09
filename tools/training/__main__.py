"""Trains the network on games of `tools.selfplay`, and writes the engine's weights."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The matrices are too small to gain from more.

from argparse import ArgumentParser
from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine import patterns, shapes, weights
from gomoku_tui.engine.state import (
    CELLS,
    DIRECTIONS,
    EMPTY,
    FEATURES_PER_COLOUR,
    NEIGHBOUR_OFFSETS,
    PATTERN_NEIGHBOURS,
    STONE_BITS,
    WALL,
    cell_at,
    direction_of,
    slot_of,
)
from tools.training.board_pass import EmptyBoard, PatternLookup, add_gradients
from tools.training.model import Model, Parameters, head_of, shapes_of_patterns
from tools.training.samples import Board, Samples, read_samples

_BATCH_SIZE: Final = 2048
_LEARNING_RATE: Final = 0.004
_WARM_UP_FRACTION: Final = 0.02
# AdamW's settings.
_BETA_1: Final = 0.9
_BETA_2: Final = 0.99
_EPSILON: Final = 1e-4
_WEIGHT_DECAY: Final = 0.02


class Batch(NamedTuple):
    board: Board  # A batch has one board, since each rule has its own tables.
    indexes: NDArray[np.int64]  # Into that board's samples.


@cache
def _empty_board(size: int) -> EmptyBoard:
    cells = np.array([cell_at(x, y) for x in range(size) for y in range(size)])
    stones = np.full(CELLS, WALL)
    stones[cells] = EMPTY
    line_codes = np.zeros((CELLS, DIRECTIONS), np.int32)
    for neighbour in range(PATTERN_NEIGHBOURS):
        neighbour_stones = stones[cells + NEIGHBOUR_OFFSETS[neighbour]]
        shift = STONE_BITS * slot_of(neighbour)
        line_codes[cells, direction_of(neighbour)] += neighbour_stones << shift
    return EmptyBoard(stones.astype(np.uint8), line_codes)


class Trainer:
    def __init__(self, samples: dict[Board, Samples]) -> None:
        self.model = Model(seed=1)
        self._samples = samples
        self._random = np.random.default_rng(1)
        self._colours_swapped = patterns.colours_swapped()
        _black_shapes, white_shapes = shapes_of_patterns()
        self._lookup = PatternLookup(patterns.pattern_of_codes(), white_shapes == shapes.FIVE)
        self._first_moments = self.model.zeros()
        self._second_moments = self.model.zeros()
        self._step_count = 0

    def train_epoch(self, epoch: int, epoch_count: int) -> None:
        batches = self._shuffled_batches(validation=False)
        for number, batch in enumerate(batches):
            progress = (epoch + number / len(batches)) / epoch_count
            rate = _LEARNING_RATE * min(progress / _WARM_UP_FRACTION, 1 - progress)
            gradients, _totals = self._run_batch(batch)
            self._adamw_step(gradients, rate)

    def validation_report(self) -> str:
        totals = np.zeros(4)
        for batch in self._shuffled_batches(validation=True):
            _gradients, batch_totals = self._run_batch(batch)
            totals += batch_totals
        count, value_loss, policy_loss, guessed = totals
        return (
            f"value loss {value_loss / count:.4f}, policy loss {policy_loss / count:.3f},"
            f" {guessed / count:.1%} of moves guessed"
        )

    def _shuffled_batches(self, *, validation: bool) -> list[Batch]:
        batches: list[Batch] = []
        for board, samples in self._samples.items():
            indexes = self._random.permutation(np.flatnonzero(samples.is_validation == validation))
            batch_count = 1 + len(indexes) // _BATCH_SIZE
            batches += [Batch(board, part) for part in np.array_split(indexes, batch_count)]
        return [batches[index] for index in self._random.permutation(len(batches))]

    def _run_batch(self, batch: Batch) -> tuple[Parameters, Any]:
        """The gradients, and the totals of `add_gradients`."""
        # Only in Renju do the colours have different tables.
        black_number, white_number = weights.TABLE_NUMBERS[batch.board.variant]
        black = self.model.table_forward(black_number)
        if white_number == black_number:
            sides = [(black, black)]
        else:
            white = self.model.table_forward(white_number)
            sides = [(black, white), (white, black)]

        # For each side to move, a pattern's row has its own features and then the enemy's.
        swapped = self._colours_swapped
        tables = np.stack([np.hstack([own.rows, enemy.rows[swapped]]) for own, enemy in sides])
        table_gradients = np.zeros(tables.shape, np.float32)
        gradients = self.model.zeros()
        totals = add_gradients(
            self._samples[batch.board],
            batch.indexes,
            _empty_board(batch.board.size),
            self._lookup,
            tables,
            head_of(self.model.parameters),
            table_gradients,
            head_of(gradients),
        )

        for side, (own, _enemy) in enumerate(sides):
            other_side = (side + 1) % len(sides)
            as_own = table_gradients[side][:, :FEATURES_PER_COLOUR]
            as_enemy = table_gradients[other_side][swapped, FEATURES_PER_COLOUR:]
            self.model.table_backward(own, as_own + as_enemy, gradients)
        return gradients, totals

    def _adamw_step(self, gradients: Parameters, rate: float) -> None:
        self._step_count += 1
        bias_correction = 1 - _BETA_2**self._step_count
        for name, values in self.model.parameters.items():
            first_moment = self._first_moments[name]
            second_moment = self._second_moments[name]
            first_moment += (1 - _BETA_1) * (gradients[name] - first_moment)
            second_moment += (1 - _BETA_2) * (gradients[name] ** 2 - second_moment)
            scale = np.sqrt(second_moment / bias_correction) + _EPSILON
            values -= rate * (first_moment / scale + _WEIGHT_DECAY * values)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--output", type=Path, default=weights.FILE)
    parser.add_argument("--checkpoint", type=Path, help="an .npz to start from, and to save to")
    options = parser.parse_args()
    trainer = Trainer(read_samples(options.folders))
    if options.checkpoint and options.checkpoint.exists():
        trainer.model.load_checkpoint(options.checkpoint)
    for epoch in range(options.epochs):
        trainer.train_epoch(epoch, options.epochs)
        print(f"Epoch {epoch + 1}: {trainer.validation_report()}", flush=True)
        np.savez_compressed(options.output, **trainer.model.quantised())
        if options.checkpoint:
            trainer.model.save_checkpoint(options.checkpoint)


if __name__ == "__main__":
    main()

"""Puzzles from the wins that a player missed in their own games."""

from collections.abc import Mapping

import msgspec

from gomoku_tui.core.lines import Colour
from gomoku_tui.learn.puzzles import Puzzle
from gomoku_tui.storage.learning import Learning, Progress
from gomoku_tui.study.review import MainLine, Review
from gomoku_tui.study.wins import Win


def store_missed_wins(
    game: MainLine, review: Review, own_names: Mapping[Colour, str], learning: Learning
) -> None:
    for mistake in review.mistakes:
        position = game.positions[mistake.number - 1]
        if not mistake.missed or position.to_move not in own_names:
            continue
        # Of the wins that one side missed in a row, the last is the simplest.
        next_mistake = review.mistake_at(mistake.number + 2)
        if next_mistake and next_mistake.missed:
            continue
        puzzle = Puzzle.of(position, mistake.missed, missed_by=own_names[position.to_move])
        learning.add_puzzle(puzzle.key, msgspec.json.encode(puzzle).decode())


def own_puzzles(progress: Progress) -> dict[str, Puzzle]:
    """By key."""
    stored = [msgspec.json.decode(text, type=Puzzle) for text in progress.own]
    return {puzzle.key: _described_by_its_line(puzzle) for puzzle in stored}


def _described_by_its_line(puzzle: Puzzle) -> Puzzle:
    """Version 1.0 stored names and lengths that did not always fit the line."""
    win = Win.of(puzzle.position(), puzzle.win.parsed_line)
    return msgspec.structs.replace(puzzle, win=win)

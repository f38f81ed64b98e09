"""The puzzles, and which one a player gets next."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Final, Self

import msgspec

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.storage.studies import Progress, Studies
from gomoku_tui.study.review import Review
from gomoku_tui.study.tactics import Motif, Win

COLLECTION: Final = Path(__file__).with_name("puzzles.jsonl")
_STEP: Final = 100  # The most by which one result moves the rating.


class Puzzle(msgspec.Struct, frozen=True, omit_defaults=True):
    """This is also its stored form: a field may be added, with a default."""

    black: str
    white: str
    to_move: Colour
    win: Win
    size: int = 15
    rule: Rule = Rule.FREESTYLE
    missed_by: str = ""  # For one from a reviewed game.

    @classmethod
    def of(cls, position: Position, win: Win, missed_by: str = "") -> Self:
        stones = sorted(position.stones.items())
        black, white = (" ".join(str(p) for p, own in stones if own is c) for c in Colour)
        return cls(black, white, position.to_move, win, position.size, position.rule, missed_by)

    @property
    def key(self) -> str:
        facts = (self.black, self.white, self.to_move, self.size, self.rule)
        return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:16]

    @property
    def rating(self) -> int:
        """A guess from its length, and from whether it needs quieter moves than fours."""
        quiet = self.win.motif in (Motif.THREATS, Motif.DOUBLE_THREE)
        return 400 + 130 * self.win.moves + 250 * quiet

    def position(self) -> Position:
        stones = self.black.split(), self.white.split()
        return Position.from_stones(*stones, rule=self.rule, size=self.size, to_move=self.to_move)


@cache
def collection() -> list[Puzzle]:
    return msgspec.json.Decoder(Puzzle).decode_lines(COLLECTION.read_bytes())


def store_missed_wins(
    review: Review, positions: list[Position], people: dict[Colour, str], studies: Studies
) -> None:
    """Of a run of missed wins by one side, the last is kept: it is the plainest."""
    for mistake in review.mistakes:
        position, again = positions[mistake.number - 1], review.mistake_at(mistake.number + 2)
        if mistake.missed and position.to_move in people and not (again and again.missed):
            puzzle = Puzzle.of(position, mistake.missed, people[position.to_move])
            studies.add_puzzle(puzzle.key, msgspec.json.encode(puzzle).decode())


class PuzzleSelector:
    """One player's way through the puzzles. If storing fails, it goes on in memory."""

    def __init__(self, studies: Studies) -> None:
        self.progress = Progress()
        self._studies = studies
        self._seen: dict[str, None] = {}  # In this sitting, oldest first.

    def load(self) -> None:
        """Raises `StorageError`, as does `record`."""
        self.progress = self._studies.progress()

    def next(self) -> Puzzle:
        """The player's own missed wins, then new ones near their rating, then the failed ones."""
        own = [msgspec.json.decode(text, type=Puzzle) for text in self.progress.own]
        results, rating = self.progress.results, self.progress.rating
        order = {key: index for index, key in enumerate(self._seen)}

        def reluctance(puzzle: Puzzle) -> tuple[int, ...]:
            result, due = results.get(puzzle.key), puzzle.missed_by and not results.get(puzzle.key)
            staleness = {None: 0, False: 300, True: 1000}[result]
            return order.get(puzzle.key, -1), not due, abs(puzzle.rating - rating) + staleness

        chosen = min([*own, *collection()], key=reluctance)
        self._seen.pop(chosen.key, None)
        self._seen[chosen.key] = None
        return chosen

    def record(self, puzzle: Puzzle, *, solved: bool) -> None:
        """Only the first meeting with a puzzle moves the rating."""
        progress = self.progress
        if puzzle.key not in progress.results:
            expected = 1 / (1 + 10 ** ((puzzle.rating - progress.rating) / 400))
            progress.rating += round(_STEP * (solved - expected))
        progress.results[puzzle.key] = solved = solved or progress.results.get(puzzle.key, False)
        self._studies.save_puzzle_result(puzzle.key, solved, progress.rating)

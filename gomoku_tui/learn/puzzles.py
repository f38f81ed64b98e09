"""The puzzles, and which one a player gets next."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Final, Self

import msgspec

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.storage.studies import Progress, Studies
from gomoku_tui.study.review import Review
from gomoku_tui.study.tactics import Win

COLLECTION: Final = Path(__file__).with_name("puzzles.jsonl")
_BASE_RATING: Final = 400
_RATING_PER_MOVE: Final = 130
_RATING_FOR_THREES: Final = 250
_MAX_RATING_CHANGE: Final = 100  # For one result.
_ELO_SCALE: Final = 400
# Added to a puzzle's distance from the player's rating, so that new puzzles come first.
_FAILED_PENALTY: Final = 300
_SOLVED_PENALTY: Final = 1000


class Puzzle(msgspec.Struct, frozen=True, omit_defaults=True):
    """This is also its stored form: a field may be added, with a default."""

    black: str  # Its stones, such as "h8 i9".
    white: str
    to_move: Colour
    win: Win
    size: int = DEFAULT_SIZE
    rule: Rule = Rule.FREESTYLE
    missed_by: str = ""  # The player's name, if it comes from a reviewed game.

    @classmethod
    def of(cls, position: Position, win: Win, missed_by: str = "") -> Self:
        return cls(
            black=_stones_text(position, Colour.BLACK),
            white=_stones_text(position, Colour.WHITE),
            to_move=position.to_move,
            win=win,
            size=position.size,
            rule=position.rule,
            missed_by=missed_by,
        )

    @property
    def key(self) -> str:
        facts = (self.black, self.white, self.to_move, self.size, self.rule)
        return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:16]

    @property
    def rating(self) -> int:
        """An estimate, from its length and from whether fours alone win it."""
        rating = _BASE_RATING + _RATING_PER_MOVE * self.win.moves
        if self.win.needs_threes:
            rating += _RATING_FOR_THREES
        return rating

    def position(self) -> Position:
        return Position.from_stones(
            self.black.split(),
            self.white.split(),
            rule=self.rule,
            size=self.size,
            to_move=self.to_move,
        )


def _stones_text(position: Position, colour: Colour) -> str:
    points = sorted(point for point, stone in position.stones.items() if stone is colour)
    return " ".join(map(str, points))


@cache
def collection() -> list[Puzzle]:
    return msgspec.json.Decoder(Puzzle).decode_lines(COLLECTION.read_bytes())


def store_missed_wins(
    review: Review, positions: list[Position], people: dict[Colour, str], studies: Studies
) -> None:
    """Stores the wins that `people` missed as puzzles."""
    for mistake in review.mistakes:
        position = positions[mistake.number - 1]
        if not mistake.missed or position.to_move not in people:
            continue
        # Of the wins that one side missed in a row, the last is the simplest.
        next_mistake = review.mistake_at(mistake.number + 2)
        if next_mistake and next_mistake.missed:
            continue
        puzzle = Puzzle.of(position, mistake.missed, people[position.to_move])
        studies.add_puzzle(puzzle.key, msgspec.json.encode(puzzle).decode())


class PuzzleSelector:
    """Chooses one player's puzzles, and rates the player. If storing fails, it still works."""

    def __init__(self, studies: Studies) -> None:
        self.progress = Progress()
        self._studies = studies
        self._shown_count = 0
        self._last_shown: dict[str, int] = {}  # By key: `_shown_count` when it was last chosen.

    async def load(self) -> None:
        """Raises `StorageError`."""
        self.progress = await self._studies.thread.run(self._studies.progress)

    def next(self) -> Puzzle:
        """The player's own missed wins, then new ones near their rating, then the failed ones."""
        own_puzzles = [msgspec.json.decode(text, type=Puzzle) for text in self.progress.own]
        chosen = min(own_puzzles + collection(), key=self._sort_key)
        self._shown_count += 1
        self._last_shown[chosen.key] = self._shown_count
        return chosen

    def record(self, puzzle: Puzzle, *, solved: bool) -> None:
        """Only the first attempt at a puzzle changes the rating."""
        progress = self.progress
        if puzzle.key not in progress.results:
            score = 1 if solved else 0
            expected_score = 1 / (1 + 10 ** ((puzzle.rating - progress.rating) / _ELO_SCALE))
            progress.rating += round(_MAX_RATING_CHANGE * (score - expected_score))
        ever_solved = solved or progress.results.get(puzzle.key, False)
        progress.results[puzzle.key] = ever_solved
        self._studies.save_puzzle_result(puzzle.key, ever_solved, progress.rating)

    def _sort_key(self, puzzle: Puzzle) -> tuple[int, bool, int]:
        """The puzzle with the smallest key is next. None repeats until all have been shown."""
        key = puzzle.key
        solved = self.progress.results.get(key, False)
        distance = abs(puzzle.rating - self.progress.rating)
        if solved:
            distance += _SOLVED_PENALTY
        elif key in self.progress.results:
            distance += _FAILED_PENALTY
        is_own_and_unsolved = puzzle.missed_by and not solved
        return self._last_shown.get(key, 0), not is_own_and_unsolved, distance

"""The three-minute run: as many puzzles as one can solve, each harder than the last."""

from random import Random
from typing import Final

from gomoku_tui.learn.puzzles import Puzzle, collection
from gomoku_tui.play.time_source import TimeSource

RUN_MS: Final = 180_000
_FIRST_RATING: Final = 450
_RATING_STEP: Final = 35
_NEAREST: Final = 40  # The next puzzle is one of so many, so that no two runs are alike.
_LONGEST_WIN: Final = 5


class Run:
    """The time starts with the first move. The player's rating does not change."""

    def __init__(self, time_source: TimeSource, random: Random) -> None:
        self.score = 0
        self._time_source = time_source
        self._random = random
        self._start: int | None = None
        self._left = [each for each in collection().values() if each.win.moves <= _LONGEST_WIN]

    @property
    def has_started(self) -> bool:
        return self._start is not None

    @property
    def time_left(self) -> int:
        if self._start is None:
            return RUN_MS
        return max(0, self._start + RUN_MS - self._time_source.now())

    def start(self) -> None:
        if not self.has_started:
            self._start = self._time_source.now()

    def next(self) -> Puzzle | None:
        if not (self.time_left and self._left):
            return None
        rating = _FIRST_RATING + _RATING_STEP * self.score
        self._left.sort(key=lambda puzzle: abs(puzzle.rating - rating))
        return self._left.pop(self._random.randrange(min(_NEAREST, len(self._left))))

    def add_solved(self) -> None:
        if self.time_left:
            self.score += 1

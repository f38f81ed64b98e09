"""Chooses a player's next puzzle, and rates the player."""

from collections import Counter
from collections.abc import Callable
from typing import Final

from gomoku_tui.core.rules import Rule
from gomoku_tui.learn.own_games import own_puzzles
from gomoku_tui.learn.puzzles import Puzzle, collection
from gomoku_tui.learn.themes import Theme
from gomoku_tui.storage.learning import Learning, Progress, PuzzleAttempt

_FIRST_WINS: Final = (1, 1, 2, 2, 2)  # The lengths of a new player's first puzzles.
_MOST_STONES_AT_FIRST: Final = 20
_RETURN_AFTER: Final = 6  # A missed puzzle waits for so many others, for each time it was missed.
_OWN_PUZZLE_REACH: Final = 400  # One that is further above the player's rating waits.
_SAME_THEME_PENALTY: Final = 60  # Added to the distance from the player's rating, for variety.
_SOLVED_PENALTY: Final = 10_000
_FIRST_RATING_CHANGE: Final = 100  # The most for one result. It shrinks as the rating settles.
_LEAST_RATING_CHANGE: Final = 40
_ELO_SCALE: Final = 400


class PuzzleSelector:
    """If storing fails, it still works."""

    def __init__(
        self, progress: Progress, learning: Learning, unix_time: Callable[[], float]
    ) -> None:
        self.progress = progress
        self._learning = learning
        self._unix_time = unix_time
        self._own = own_puzzles(progress)
        self._shown: dict[str, int] = {}  # By key: how many attempts there had been by then.
        self._last_theme: Theme | None = None

    def next(self, theme: Theme | None = None) -> Puzzle:
        everything = self._own | collection()
        puzzles = {key: each for key, each in everything.items() if theme in (None, each.theme)}
        fresh = self._fresh(puzzles)
        if not fresh:  # All have been shown.
            self._shown.clear()
            fresh = puzzles
        key = (
            self._first_step(fresh)
            or self._missed_one(puzzles)
            or self._own_one(fresh)
            or min(fresh, key=lambda key: self._distance(key, fresh[key]))
        )
        self._shown[key] = len(self.progress.attempts)
        self._last_theme = puzzles[key].theme
        return puzzles[key]

    def record(self, puzzle: Puzzle, *, solved: bool) -> None:
        """Only the first attempt at a puzzle changes the rating."""
        progress = self.progress
        if puzzle.key not in progress.results:
            expected_score = 1 / (1 + 10 ** ((puzzle.rating - progress.rating) / _ELO_SCALE))
            most = max(_LEAST_RATING_CHANGE, _FIRST_RATING_CHANGE - len(progress.results))
            progress.rating += round(most * (int(solved) - expected_score))
        progress.results[puzzle.key] = solved or progress.results.get(puzzle.key, False)
        now = round(1000 * self._unix_time())
        attempt = PuzzleAttempt(now, puzzle.key, solved, progress.rating)
        progress.attempts.append(attempt)
        self._learning.save_attempt(attempt)

    def _fresh(self, puzzles: dict[str, Puzzle]) -> dict[str, Puzzle]:
        """A missed one is left out, because it has its own time to come back."""
        missed = {attempt.key for attempt in self.progress.attempts} - self._solved_keys()
        left_out = missed | self._shown.keys()
        return {key: puzzle for key, puzzle in puzzles.items() if key not in left_out}

    def _solved_keys(self) -> set[str]:
        return {key for key, solved in self.progress.results.items() if solved}

    def _first_step(self, fresh: dict[str, Puzzle]) -> str | None:
        results = self.progress.results
        if len(results) >= len(_FIRST_WINS):
            return None
        for key, puzzle in fresh.items():
            is_plain = puzzle.rule is Rule.FREESTYLE and puzzle.theme is Theme.SHORT
            is_next = key not in results and puzzle.win.moves == _FIRST_WINS[len(results)]
            if is_plain and is_next and puzzle.stone_count <= _MOST_STONES_AT_FIRST:
                return key
        return None

    def _missed_one(self, puzzles: dict[str, Puzzle]) -> str | None:
        attempts = self.progress.attempts
        misses = Counter(attempt.key for attempt in attempts)
        last_seen = {attempt.key: count for count, attempt in enumerate(attempts, 1)}
        solved = self._solved_keys()
        for key, count in last_seen.items():
            waited = len(attempts) - max(count, self._shown.get(key, 0))
            if key in puzzles and key not in solved and waited >= _RETURN_AFTER * misses[key]:
                return key
        return None

    def _own_one(self, fresh: dict[str, Puzzle]) -> str | None:
        solved = self._solved_keys()
        highest = self.progress.rating + _OWN_PUZZLE_REACH
        for key, puzzle in self._own.items():
            if key in fresh and key not in solved and puzzle.rating <= highest:
                return key
        return None

    def _distance(self, key: str, puzzle: Puzzle) -> int:
        distance = abs(puzzle.rating - self.progress.rating)
        if puzzle.theme is self._last_theme:
            distance += _SAME_THEME_PENALTY
        if self.progress.results.get(key):
            distance += _SOLVED_PENALTY
        return distance

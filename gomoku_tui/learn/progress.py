"""What a player's results say about their strengths and weaknesses."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Final, NamedTuple

from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.learn.own_games import own_puzzles
from gomoku_tui.learn.puzzles import collection
from gomoku_tui.learn.themes import Theme
from gomoku_tui.storage.history import History
from gomoku_tui.storage.learning import Progress
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.study.game_set import own_seats
from gomoku_tui.study.records import game_of_round, main_line_of
from gomoku_tui.study.review import VERSION, MainLine, Review, store_review, stored_review
from gomoku_tui.study.reviewer import Reviewer
from gomoku_tui.study.summary import Topic, count_topics

LATEST_MATCHES: Final = 10
_LEAST_TRIES_TO_COMPARE: Final = 3


class ThemeResult(NamedTuple):
    solved: int  # At the first try.
    tried: int

    @property
    def share(self) -> float:
        return self.solved / self.tried


def theme_results(progress: Progress) -> dict[Theme, ThemeResult]:
    """Of the themes that were tried, the strongest first."""
    first_tries = {attempt.key: attempt.solved for attempt in reversed(progress.attempts)}
    puzzles = own_puzzles(progress) | collection()
    tried: Counter[Theme] = Counter()
    solved: Counter[Theme] = Counter()
    for key, was_solved in (progress.results | first_tries).items():
        if key in puzzles:
            tried[puzzles[key].theme] += 1
            solved[puzzles[key].theme] += was_solved
    results = {theme: ThemeResult(solved[theme], tried[theme]) for theme in Theme if tried[theme]}
    return dict(sorted(results.items(), key=lambda item: -item[1].share))


def strongest_and_weakest(results: dict[Theme, ThemeResult]) -> tuple[Theme, Theme] | None:
    """None until two themes have been tried often enough, and differ."""
    known = [theme for theme, result in results.items() if result.tried >= _LEAST_TRIES_TO_COMPARE]
    if not known or results[known[0]].share == results[known[-1]].share:
        return None
    return known[0], known[-1]


def weakest_theme(results: dict[Theme, ThemeResult]) -> Theme | None:
    """One that has been tried too seldom to compare counts only while no other does."""
    extremes = strongest_and_weakest(results)
    if extremes:
        return extremes[1]
    return next(reversed(results), None)


def rating_curve(progress: Progress) -> list[int]:
    return [attempt.rating for attempt in progress.attempts] or [progress.rating]


async def count_mistakes(
    history: History, pool: EnginePool, own_name: str
) -> AsyncIterator[Counter[Topic]]:
    """Those of each round of the player's latest matches. Raises `StorageError`."""
    for match_id in await history.thread.run(history.latest_played, LATEST_MATCHES):
        with suppress(StorageError):  # The history says so, if a match cannot be read.
            match = await history.thread.run(history.load, match_id)
            seats = own_seats(match, own_name)
            for round in match.rounds if seats else ():
                game = main_line_of(game_of_round(round))
                review = await _review_or_blunders(game, history, pool)
                yield count_topics(game, review, [round.colour_of(seat) for seat in seats])


async def _review_or_blunders(game: MainLine, history: History, pool: EnginePool) -> Review:
    stored = await history.thread.run(stored_review, history.studies, game)
    if stored and stored.version == VERSION:
        return stored
    reviewer = Reviewer(game, pool)
    await reviewer.find_blunders()
    if not stored:
        store_review(history.studies, game, reviewer.review)
    return reviewer.review

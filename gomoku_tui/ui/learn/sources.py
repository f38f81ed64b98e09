"""Makes the exercise screen for puzzles, a lesson or a game's mistakes."""

from datetime import UTC, datetime
from typing import Any

from textual.app import App

from gomoku_tui.learn.lesson import next_lesson
from gomoku_tui.learn.run import Run
from gomoku_tui.learn.selector import PuzzleSelector
from gomoku_tui.play.local_games import LocalGames
from gomoku_tui.storage.learning import Progress
from gomoku_tui.ui.learn.exercise_screen import ExerciseScreen
from gomoku_tui.ui.learn.lesson_series import LessonSeries
from gomoku_tui.ui.learn.mistake_series import MistakeSeries
from gomoku_tui.ui.learn.puzzle_series import DailySeries, PuzzleSeries, RunSeries
from gomoku_tui.ui.learn.series import Series
from gomoku_tui.ui.learn.stored_progress import load_progress
from gomoku_tui.ui.routes import (
    Exercises,
    Menu,
    MistakePractice,
    NextLesson,
    OneLesson,
    ThemePuzzles,
)
from gomoku_tui.ui.services import Services


async def exercise_screen(
    app: App[Any], services: Services, route: Exercises | Menu
) -> ExerciseScreen:
    progress = await load_progress(app, services)
    return ExerciseScreen(services, _series(route, services.local_games, progress))


def _series(route: Exercises | Menu, local_games: LocalGames, progress: Progress) -> Series:
    history = local_games.history
    learning = history.learning
    selector = PuzzleSelector(progress, learning, history.unix_time)
    match route:
        case OneLesson(lesson):
            return LessonSeries(lesson, learning)
        case NextLesson(topic):
            return LessonSeries(next_lesson(progress.lessons, topic), learning)
        case MistakePractice():
            return MistakeSeries(route)
        case Menu.DAILY_PUZZLE:
            return DailySeries(selector, datetime.fromtimestamp(history.unix_time(), UTC).date())
        case Menu.PUZZLE_RUN:
            run = Run(local_games.time_source, local_games.random)
            return RunSeries(run, learning, progress.best_run)
        case ThemePuzzles(theme):
            return PuzzleSeries(selector, theme)
        case _:
            return PuzzleSeries(selector, None)

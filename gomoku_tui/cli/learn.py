"""`gomoku learn` and `gomoku puzzles`."""

import asyncio
import sys
from argparse import Namespace
from pathlib import Path

from gomoku_tui.cli.common import USAGE_ERROR, User, fail, print_error, print_text
from gomoku_tui.cli.launch import launch, open_local_games
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.lessons import finding_text, lesson_error_text, translated
from gomoku_tui.learn.lesson import MAX_BYTES, Lesson, LessonError, course, read_lesson
from gomoku_tui.learn.lesson_check import check_lesson
from gomoku_tui.learn.themes import Theme
from gomoku_tui.storage.problems import error_cause
from gomoku_tui.ui.routes import Menu, OneLesson, Route, ThemePuzzles


def run_learn(options: Namespace, user: User) -> None:
    lesson = _read_file(options.file) if options.file else None
    if options.check:
        _check([lesson] if lesson else course())
    else:
        route = OneLesson(lesson) if lesson else Menu.LESSONS
        launch(options, user, open_local_games(user), route)


def run_puzzles(options: Namespace, user: User) -> None:
    route: Route = Menu.PUZZLES
    if sum(map(bool, (options.daily, options.three_minutes, options.theme))) > 1:
        fail(_("Give only one of --theme, --daily and --run."), USAGE_ERROR)
    if options.daily:
        route = Menu.DAILY_PUZZLE
    elif options.three_minutes:
        route = Menu.PUZZLE_RUN
    elif options.theme:
        route = ThemePuzzles(Theme(options.theme))
    launch(options, user, open_local_games(user), route)


def _read_file(path: Path) -> Lesson:
    try:
        with path.open("rb") as file:
            return read_lesson(file.read(MAX_BYTES + 1))
    except OSError as error:
        fail(f"{path}: {error_cause(error)}")
    except LessonError as error:
        fail(f"{path}: {lesson_error_text(error)}")


def _check(lessons: list[Lesson]) -> None:
    if not asyncio.run(_print_findings(lessons)):
        sys.exit(1)


async def _print_findings(lessons: list[Lesson]) -> bool:
    """Whether there were none."""
    is_sound = True
    async with EnginePool(1) as pool:
        for lesson in lessons:
            title = translated(lesson.title)
            findings = [finding async for finding in check_lesson(lesson, pool)]
            for finding in findings:
                print_error(f"{title}: {finding_text(finding)}")
                is_sound = False
            if not findings:
                print_text(_("{title}: every answer is right.").format(title=title))
    return is_sound

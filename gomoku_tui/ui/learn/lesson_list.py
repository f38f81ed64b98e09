"""The course: every lesson, and which are done."""

from typing import Final

from textual import events, on
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.lessons import translated
from gomoku_tui.learn.lesson import Lesson, count_done, course, next_lesson
from gomoku_tui.ui.learn.stored_progress import load_progress
from gomoku_tui.ui.routes import OneLesson
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.list_page import ListPage

_TITLE_WIDTH: Final = 30


class LessonList(ListPage):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._heading = Static()

    def compose(self) -> ComposeResult:
        yield from self.compose_list(_("Lessons"), self._heading)

    @on(events.Mount)
    async def uncovered(self) -> None:
        lessons = course()
        done = (await load_progress(self.app, self._services)).lessons
        heading = _("{done} of {count} done. Each takes a few minutes.")
        self._heading.update(heading.format(done=count_done(done), count=len(lessons)))
        self.rows.set_options(
            _row(number, lesson, is_done=lesson.key in done)
            for number, lesson in enumerate(lessons, 1)
        )
        self.rows.highlighted = lessons.index(next_lesson(done))

    async def action_open(self) -> None:
        await self.open(OneLesson(course()[self.rows.highlighted or 0]))


def _row(number: int, lesson: Lesson, *, is_done: bool) -> Content:
    title = Content(translated(lesson.title)).truncate(_TITLE_WIDTH, pad=True)
    return Content.assemble(f"{number:>3}  ", title, (_("done") if is_done else "", "bold"))

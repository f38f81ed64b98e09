"""The tasks of a lesson."""

from collections import deque

from gomoku_tui.i18n.exercises import goal_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.lessons import translated
from gomoku_tui.learn.lesson import Lesson, lesson_after
from gomoku_tui.storage.learning import Learning
from gomoku_tui.ui.learn.series import Card, Ending, Series
from gomoku_tui.ui.routes import Menu, OneLesson, Route


class LessonSeries(Series):
    """A task that is skipped comes again at the end."""

    def __init__(self, lesson: Lesson, learning: Learning) -> None:
        self._lesson = lesson
        self._learning = learning
        self._waiting = deque(range(len(lesson.tasks)))
        self._solved: set[int] = set()
        self._index: int | None = None

    @property
    def name(self) -> str:
        return translated(self._lesson.title)

    def next_card(self) -> Card | Ending:
        if self._index is not None and self._index not in self._solved:
            self._waiting.append(self._index)
        if not self._waiting:
            return self._ending()
        self._index = self._waiting.popleft()
        task = self._lesson.tasks[self._index]
        return Card(
            task.exercise,
            goal_text(task.exercise),
            translated(task.instruction),
            translated(task.conclusion),
            lambda first_move: translated(task.reason_against(first_move)),
        )

    def record_solved(self) -> None:
        assert self._index is not None
        self._solved.add(self._index)
        if self._lesson.key and len(self._solved) == len(self._lesson.tasks):
            self._learning.save_lesson(self._lesson.key)

    def figures(self) -> dict[str, str]:
        number = (self._index or 0) + 1
        return {_("Task"): f"{number}/{len(self._lesson.tasks)}"}

    def _ending(self) -> Ending:
        ways_on: dict[Route, str] = {}
        detail = self.name
        following = lesson_after(self._lesson)
        if following:
            ways_on[OneLesson(following)] = _("Next lesson")
            detail = _("Next: {title}").format(title=translated(following.title))
        ways_on[Menu.COMPUTER] = _("Play the computer")
        return Ending(_("Lesson done"), detail, ways_on)

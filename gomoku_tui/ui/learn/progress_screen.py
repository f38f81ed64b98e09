"""One screen of what a player has done, and of what to work on."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Sparkline

from gomoku_tui.i18n.language import N_, _
from gomoku_tui.learn.progress import count_mistakes, rating_curve, theme_results, weakest_theme
from gomoku_tui.learn.themes import Theme
from gomoku_tui.storage.learning import Progress
from gomoku_tui.study.summary import Topic
from gomoku_tui.ui.learn import progress_sections as sections
from gomoku_tui.ui.learn.stored_progress import load_progress
from gomoku_tui.ui.routes import Menu, NextLesson, ThemePuzzles
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.heading import Heading
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.line_view import rule
from gomoku_tui.ui.widgets.page import Page, showing_storage_errors
from gomoku_tui.ui.widgets.scroller import Scroller


class _Section(Widget):
    """`lines` gives its lines for a width."""

    lines = reactive[Callable[[int], list[Content]] | None](None, layout=True)

    def __init__(self, title: str) -> None:
        super().__init__(classes="section")
        self._title = title

    def _text(self, width: int) -> Content:
        lines = self.lines(width) if self.lines else []
        return Content("\n").join([rule(width, self._title), *lines])

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._text(width).wrap(max(1, width)))

    def render(self) -> Content:
        return self._text(self.size.width)


class ProgressScreen(Page[None]):
    BINDINGS = [
        Binding("down,j", "scroll(1)"),
        Binding("up,k", "scroll(-1)"),
        Binding("pagedown", "scroll(10)"),
        Binding("pageup", "scroll(-10)"),
        Binding("z", "weakest_theme", N_("Puzzles"), tooltip=N_("Puzzles of your weakest theme")),
        Binding(
            "greater_than_sign",
            "lesson_on_mistakes",
            N_("Take the lesson"),
            tooltip=N_("The lesson on your most common mistake"),
        ),
        Binding("question_mark", "app.help", N_("Help")),
        Binding("escape,enter", "back", N_("Back")),
        Binding("q", "app.leave"),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._history = services.local_games.history
        self._progress = Progress()
        self._topics: Counter[Topic] = Counter()
        self._puzzles = _Section(_("Puzzles"))
        self._curve_heading = Heading()
        self._curve = Sparkline(summary_function=lambda ratings: ratings[-1])
        self._themes = _Section(_("Themes, at the first try"))
        self._lessons = _Section(_("Lessons"))
        self._levels = _Section(_("Against the computer"))
        self._mistakes = _Section(_("Your most common mistakes"))

    def compose(self) -> ComposeResult:
        with Scroller(classes="panel") as panel, Container(id="columns"):
            panel.border_title = _("Progress")
            yield Vertical(self._puzzles, self._curve_heading, self._curve, self._themes)
            yield Vertical(self._lessons, self._levels, self._mistakes)
        yield KeyHints()

    @on(events.Mount)
    async def uncovered(self) -> None:
        self._progress = progress = await load_progress(self.app, self._services)
        self._puzzles.lines = partial(sections.puzzle_lines, progress)
        self._themes.lines = partial(sections.theme_lines, progress)
        self._lessons.lines = partial(sections.lesson_lines, progress)
        self._show_curve(rating_curve(progress))
        with showing_storage_errors(self.app):
            tallies = await self._history.thread.run(self._history.tallies_by_level)
            self._levels.lines = partial(sections.level_lines, tallies)
        self.start_job("mistakes", self._count_mistakes)

    def _show_curve(self, ratings: list[int]) -> None:
        self._curve.data = ratings
        self._curve.display = len(ratings) > 1
        self._curve_heading.display = self._curve.display
        title = _("Rating over time: {lowest} to {highest}")
        self._curve_heading.text = title.format(lowest=min(ratings), highest=max(ratings))

    async def _count_mistakes(self) -> None:
        pool = self._services.local_games.pool
        topics: Counter[Topic] = Counter()
        with showing_storage_errors(self.app):
            async for found in count_mistakes(self._history, pool, self._services.network_name()):
                topics += found
        self._topics = topics
        self._mistakes.lines = partial(sections.mistake_lines, topics)

    def action_scroll(self, lines: int) -> None:
        self.query_one(Scroller).scroll_relative(y=lines)

    async def action_puzzles(self, theme: str) -> None:
        await self.open(ThemePuzzles(Theme(theme)))

    async def action_weakest_theme(self) -> None:
        theme = weakest_theme(theme_results(self._progress))
        await self.open(ThemePuzzles(theme) if theme else Menu.PUZZLES)

    async def action_lesson(self, topic: str | None) -> None:
        await self.open(NextLesson(Topic(topic) if topic else None))

    async def action_lesson_on_mistakes(self) -> None:
        most_common = self._topics.most_common(1)
        await self.action_lesson(most_common[0][0] if most_common else None)

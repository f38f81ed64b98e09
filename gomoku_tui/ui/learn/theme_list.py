"""Chooses the theme of the next puzzles."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.i18n.exercises import theme_name, theme_summary
from gomoku_tui.i18n.language import _
from gomoku_tui.learn.progress import theme_results
from gomoku_tui.learn.themes import Theme
from gomoku_tui.ui.learn.puzzle_series import PuzzleSeries
from gomoku_tui.ui.widgets.list_page import ListPage


class ThemeList(ListPage):
    def __init__(self, series: PuzzleSeries, on_change: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self._series = series
        self._results = theme_results(series.selector.progress)
        self._on_change = on_change
        self._choices: list[Theme | None] = [None, *Theme]

    def compose(self) -> ComposeResult:
        yield from self.compose_list(_("Themes"), Static(_("Which puzzles do you want?")))

    def on_mount(self) -> None:
        self.rows.add_options(map(self._row, self._choices))
        self.rows.highlighted = self._choices.index(self._series.theme)

    def _row(self, theme: Theme | None) -> Content:
        name = theme_name(theme) if theme else _("All themes")
        summary = theme_summary(theme) if theme else _("A mix that fits your rating")
        result = self._results.get(theme) if theme else None
        score = f"  {result.solved}/{result.tried}" if result else ""
        return Content.assemble(" ", (name, "bold"), score, "\n   ", summary)

    async def action_open(self) -> None:
        self._series.theme = self._choices[self.rows.highlighted or 0]
        await self._on_change()
        self.action_back()

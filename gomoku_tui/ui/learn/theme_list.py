"""Chooses the theme of the next puzzles."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.i18n.exercises import theme_name, theme_summary
from gomoku_tui.i18n.language import _
from gomoku_tui.learn.progress import theme_results
from gomoku_tui.learn.themes import Theme
from gomoku_tui.storage.learning import Progress
from gomoku_tui.ui.widgets.list_page import ListPage


class ThemeList(ListPage):
    def __init__(
        self, progress: Progress, on_choice: Callable[[Theme | None], Awaitable[None]]
    ) -> None:
        super().__init__()
        self._results = theme_results(progress)
        self._on_choice = on_choice
        self._choices: list[Theme | None] = [None, *Theme]

    def compose(self) -> ComposeResult:
        yield from self.compose_list(_("Themes"), Static(_("Which puzzles do you want?")))

    def on_mount(self) -> None:
        self.rows.add_options(map(self._row, self._choices))
        self.rows.highlighted = 0

    def _row(self, theme: Theme | None) -> Content:
        name = theme_name(theme) if theme else _("All themes")
        summary = theme_summary(theme) if theme else _("A mix that fits your rating")
        result = self._results.get(theme) if theme else None
        score = f"  {result.solved}/{result.tried}" if result else ""
        return Content.assemble(" ", (name, "bold"), score, "\n   ", summary)

    async def action_open(self) -> None:
        await self._on_choice(self._choices[self.rows.highlighted or 0])
        self.action_back()

"""A screen that is one list, with something above it and a message below."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from gomoku_tui.i18n.language import N_
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import Page
from gomoku_tui.ui.widgets.rows import Rows
from gomoku_tui.ui.widgets.status_line import Notice, NoticeLine


class ListPage(Page[None]):
    BINDINGS = [
        Binding("up,k,shift+tab", "select('cursor_up')"),
        Binding("down,j,tab", "select('cursor_down')"),
        Binding("pageup", "select('page_up')"),
        Binding("pagedown", "select('page_down')"),
        Binding("home", "select('first')"),
        Binding("end", "select('last')"),
        Binding("enter", "open", N_("Open")),
        Binding("question_mark", "app.help", N_("Help")),
        Binding("escape", "back", N_("Back")),
        Binding("q", "app.leave"),
    ]

    def compose_list(self, title: str, above: Widget) -> ComposeResult:
        self.rows = Rows()
        self.notice_line = NoticeLine()
        with Vertical(classes="panel") as panel:
            panel.border_title = Content(title)
            yield Vertical(above, id="above")
            yield from self.compose_rows()
            yield self.notice_line
        yield KeyHints()

    def compose_rows(self) -> ComposeResult:
        yield self.rows

    def shows_hint(self, action: str) -> bool:
        """In a field, `?` is text."""
        return not self.focused if action == "app.help" else super().shows_hint(action)

    def show_notice(self, notice: Notice) -> None:
        self.notice_line.notice = notice

    def complain(self, text: str) -> None:
        self.show_notice(Notice(text, bad=True))

    async def action_select(self, movement: str) -> None:
        await self.rows.run_action(movement)

    def on_option_list_option_selected(self) -> None:
        self.after_click(self.run_action, "open")

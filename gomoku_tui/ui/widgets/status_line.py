"""The line under the board: a typed point, a message, or a draw offer."""

from collections.abc import Callable
from typing import Final, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import reactive
from textual.widgets import Input, Static

from gomoku_tui.core.match import Match
from gomoku_tui.ui.widgets.match_view import MatchView
from gomoku_tui.words.language import _

_LONGEST_POINT: Final = 40


class Notice(NamedTuple):
    text: str = ""
    bad: bool = False


class StatusLine(MatchView):
    notice = reactive(Notice(), layout=True)

    def __init__(self, match: Match, answers_for: Callable[[int], bool]) -> None:
        super().__init__(match)
        self._answers_for = answers_for

    def watch_match(self) -> None:
        self.refresh(layout=True)

    def render(self) -> Content:
        if self.notice.text or not (offer := self.match.offer):
            return Content.styled(self.notice.text, "bold $error" if self.notice.bad else "")
        names = self.match.setup.names
        if not self._answers_for(1 - offer.seat):
            return Content(_("{name} offers a draw.").format(name=names[offer.seat]))
        text = _("{name} offers a draw. {other}, do you accept?")
        banner = text.format(name=names[offer.seat], other=names[1 - offer.seat])
        return Content.styled(f" {banner} ", "bold reverse $primary")


class PointField(Input):
    BINDINGS = [Binding("enter", "screen.submit_point", show=False)]


class PointPrompt(Horizontal):
    """Hidden until it is opened."""

    def compose(self) -> ComposeResult:
        yield Static(_("Point:"))
        self._field = PointField(
            placeholder=_("h8, or row and column: 8,8"),
            max_length=_LONGEST_POINT,
            select_on_focus=False,
            compact=True,
        )
        self._field.cursor_blink = False
        yield self._field

    @property
    def is_open(self) -> bool:
        return self.screen.has_class("-typing")

    def open(self, text: str) -> None:
        self.screen.add_class("-typing")
        self._field.value = text[:_LONGEST_POINT]
        self._field.cursor_position = len(self._field.value)
        self.screen.set_focus(self._field)

    def close(self) -> str:
        """Returns what was typed."""
        self.screen.remove_class("-typing")
        self.screen.set_focus(None)
        return self._field.value

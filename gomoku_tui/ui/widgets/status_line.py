"""The line under the board: a message, or a request that awaits its answer."""

from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_tui.core.match import Match
from gomoku_tui.i18n.game import offer_text
from gomoku_tui.ui.widgets.match_view import MatchView


class Notice(NamedTuple):
    text: str = ""
    bad: bool = False

    @property
    def content(self) -> Content:
        return Content.styled(self.text, "bold $error" if self.bad else "")


class NoticeLine(Widget):
    notice = reactive(Notice(), layout=True)

    def render(self) -> Content:
        return self.notice.content


class StatusLine(MatchView):
    notice = reactive(Notice(), layout=True)

    def __init__(self, match: Match, answers_for: Callable[[int], bool]) -> None:
        super().__init__(match)
        self._answers_for = answers_for

    def watch_match(self) -> None:
        self.refresh(layout=True)

    def render(self) -> Content:
        if self.notice.text or not (offer := self.match.offer):
            return self.notice.content
        to_answer = self._answers_for(1 - offer.seat)
        text = offer_text(self.match, offer, to_answer=to_answer)
        return Content.styled(f" {text} ", "bold reverse $primary" if to_answer else "")

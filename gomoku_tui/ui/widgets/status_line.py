"""The line under the board: a message, or a request that awaits its answer."""

from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive, var
from textual.widget import Widget

from gomoku_tui.core.match import Match
from gomoku_tui.i18n.game import offer_text
from gomoku_tui.ui.widgets.line_view import wrapped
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
    notice = var(Notice(), init=False)

    def __init__(self, match: Match, answers_for: Callable[[int], bool]) -> None:
        super().__init__(match)
        self._answers_for = answers_for

    def watch_notice(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        """Laying the screen out is slow, so it is done only if the height changes."""
        super().redraw()
        if len(self.draw()) != self.size.height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(wrapped(self._message(), width))

    def draw(self) -> list[Content]:
        return wrapped(self._message(), self.size.width)

    def _message(self) -> Content:
        offer = self.match.offer
        if self.notice.text or not offer:
            return self.notice.content
        to_answer = self._answers_for(1 - offer.seat)
        text = offer_text(self.match, offer, to_answer=to_answer)
        return Content.styled(text, "bold reverse $primary" if to_answer else "")

"""The top line: the terms of the match or, in their place, what the player must know now."""

from typing import Final

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive

from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import headline
from gomoku_tui.ui.widgets.match_view import MatchView

_LOWEST_WINDOW_WITH_TITLE: Final = 21


def title_rows(window: Size) -> int:
    """In a low window the board needs the row."""
    return 1 if window.height >= _LOWEST_WINDOW_WITH_TITLE else 0


class TitleBar(MatchView):
    unsaved = reactive(False, layout=True)
    alert = reactive("")
    prefix = reactive("")

    def watch_alert(self, old: str, new: str) -> None:
        if bool(old) != bool(new):
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 if self.unsaved or self.alert else title_rows(viewport)

    def render(self) -> Content:
        if self.alert:
            text = Content.styled(f" {self.alert} ", "bold reverse $primary")
        else:
            text = Content(self.prefix + headline(self.match.setup))
        if not self.unsaved:
            return text
        return Content.assemble((f" {_('Not saved')} ", "bold reverse $error"), " ", text)

"""The top line: the terms of the match or, in their place, what the player must know now."""

from typing import Final

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import headline
from gomoku_tui.ui.board.stage import title_rows
from gomoku_tui.ui.widgets.match_view import MatchView

_SEPARATOR: Final = " · "


class TitleBar(MatchView):
    unsaved = var(False, init=False)
    alert = var("", init=False)
    prefix = var("", init=False)

    def watch_unsaved(self) -> None:
        self.redraw()
        self.refresh(layout=True)

    def watch_alert(self, old: str, new: str) -> None:
        self.redraw()
        if bool(old) != bool(new):
            self.refresh(layout=True)

    def watch_prefix(self) -> None:
        self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 if self.unsaved or self.alert else title_rows(viewport)

    def draw(self) -> list[Content]:
        if self.alert:
            text = Content.styled(f" {self.alert} ", "bold reverse $primary")
        else:
            text = Content(self._terms())
        if self.unsaved:
            warning = _("Not saved")
            text = Content.assemble((f" {warning} ", "bold reverse $error"), " ", text)
        return [text.truncate(self.size.width, ellipsis=True)]

    def _terms(self) -> str:
        """Those that do not fit are left out whole."""
        parts = (self.prefix + headline(self.match.setup)).split(_SEPARATOR)
        while len(parts) > 1 and cell_len(_SEPARATOR.join(parts)) > self.size.width:
            parts.pop()
        return _SEPARATOR.join(parts)

"""The top line: the terms of the match or, in their place, what the player must know now."""

from textual.content import Content
from textual.reactive import reactive

from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import headline
from gomoku_tui.ui.widgets.match_view import MatchView


class TitleBar(MatchView):
    unsaved = reactive(False)
    alert = reactive("")
    prefix = reactive("")

    def watch_unsaved(self) -> None:
        self.set_class(bool(self.unsaved or self.alert), "-alert")

    watch_alert = watch_unsaved

    def render(self) -> Content:
        warning = Content.styled(" " + _("Not saved") + " ", "bold reverse $error") + " "
        text = Content(self.prefix + headline(self.match.setup))
        if self.alert:
            text = Content.styled(f" {self.alert} ", "bold reverse $primary")
        return Content.assemble(warning if self.unsaved else "", text)

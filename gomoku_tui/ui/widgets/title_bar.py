"""The top line: the terms of the match, and a warning while it cannot be saved."""

from textual.content import Content
from textual.reactive import reactive

from gomoku_tui.ui.widgets.match_view import MatchView
from gomoku_tui.words.language import _
from gomoku_tui.words.terms import headline


class TitleBar(MatchView):
    unsaved = reactive(False, toggle_class="-unsaved")

    def render(self) -> Content:
        warning = Content.styled(f" {_('Not saved')} ", "bold reverse $error") + " "
        return Content.assemble(warning if self.unsaved else "", headline(self.match.setup))

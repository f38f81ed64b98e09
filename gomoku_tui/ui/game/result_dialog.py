"""The end of a round, or of the match."""

from dataclasses import replace
from typing import Literal

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.match import Match
from gomoku_tui.i18n.game import (
    fitted_score_line,
    full_names,
    match_reason,
    match_result,
    move_count,
    points,
    round_name,
    round_reason,
    round_result,
)
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.ui.board.side_dialog import SideDialog
from gomoku_tui.ui.game.sections import round_lines
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.match_view import spread
from gomoku_tui.ui.widgets.scroller import Scroller

ResultOption = Literal["next", "rematch", "undo", "review", "chat", "home", "quit"]


class Scores(Widget):
    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match

    def render(self) -> Content:
        names = full_names(self._match.setup)
        scores = self._match.scores
        if self.size.height == 1:
            return Content(fitted_score_line(names, scores, self.size.width))
        return Content("\n").join(
            spread(Content(name), Content.styled(points(score), "bold"), self.size.width)
            for name, score in zip(names, scores, strict=True)
        )


class EveryRound(Widget):
    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match

    def get_content_height(self, *_room: object) -> int:
        return len(self._match.rounds)

    def render(self) -> Content:
        return Content("\n").join(round_lines(self._match.rounds, self.size.width))


class ResultDialog(SideDialog[ResultOption]):
    BINDINGS = [
        Binding("pageup", "scroll_rounds(-1)"),
        Binding("pagedown", "scroll_rounds(1)"),
        Binding("u", "pick('undo')", N_("Undo")),
        Binding("r,a", "pick('review')", N_("Review")),
        Binding("slash", "pick('chat')", N_("Chat")),
        Binding("escape", "pick('home')", N_("Leave")),
        Binding("question_mark", "app.help", N_("Help")),
        Binding("q", "pick('quit')", N_("Quit")),
    ]

    def __init__(self, match: Match, options: frozenset[ResultOption], leave_label: str) -> None:
        super().__init__(match.setup.size)
        self._match = match
        self._options = options
        self._leave_label = leave_label

    def compose(self) -> ComposeResult:
        match = self._match
        title = _("Match over") if match.outcome else round_name(len(match.rounds))
        heading = match_result(match) if match.outcome else round_result(match.round)
        reason = match_reason(match) or round_reason(match.round)
        details = [reason, move_count(len(match.round.position.moves))]
        body: list[Widget] = [
            Static(Content(heading), classes="heading"),
            Static(Content(" · ".join(filter(None, details))), classes="detail"),
        ]
        if match.setup.single_game:
            title = _("Game over")
        else:
            body.append(Scores(match))
        if len(match.rounds) > 1:  # The heading says how an only round ended.
            body.append(Scroller(EveryRound(match)))
        labels = {
            "next": _("Next round"),
            "rematch": _("Rematch"),
            "review": _("Review"),
            "home": self._leave_label,
            "undo": _("Undo"),
        }
        buttons: list[Widget] = [
            ActionButton(label, f"pick({option!r})")
            for option, label in labels.items()
            if option in self._options
        ]
        yield from self.compose_sheet(title, body, buttons)

    def on_mount(self) -> None:
        for rounds in self.query(Scroller):
            rounds.scroll_end(animate=False)

    def own_bindings(self) -> list[Binding]:
        """Esc has the name of the button that it presses, in the hints and in the help."""
        return [
            replace(each, description=self._leave_label) if each.key == "escape" else each
            for each in super().own_bindings()
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "pick" or parameters[0] in self._options

    def action_pick(self, option: ResultOption) -> None:
        self.answer(option)

    def action_scroll_rounds(self, pages: int) -> None:
        for rounds in self.query(Scroller):
            rounds.scroll_relative(y=pages * rounds.size.height)

"""The end of a round, or of the match."""

from typing import Literal

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.match import Match
from gomoku_tui.i18n.game import (
    full_names,
    match_result,
    move_count,
    round_name,
    round_reason,
    round_result,
)
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.terms import score_line
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.dialog import SideDialog
from gomoku_tui.ui.widgets.listings import round_lines
from gomoku_tui.ui.widgets.match_view import spread
from gomoku_tui.ui.widgets.scroller import Scroller

Sequel = Literal["next", "rematch", "undo", "review", "chat", "home", "quit"]


class Scores(Widget):
    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match

    def render(self) -> Content:
        names, scores = full_names(self._match.setup), self._match.scores
        if self.size.height == 1:
            room = (self.size.width - len(score_line(("", ""), scores))) // 2
            first, second = (Content(name).truncate(room, ellipsis=True).plain for name in names)
            return Content(score_line((first, second), scores))
        return Content("\n").join(
            spread(Content(name), Content.styled(str(score), "bold"), self.size.width)
            for name, score in zip(names, scores, strict=True)
        )


class EveryRound(Widget):
    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match

    def get_content_height(self, *_room: object) -> int:
        return len(self._match.rounds)

    def render(self) -> Content:
        return Content("\n").join(round_lines(self._match, self.size.width))


class ResultDialog(SideDialog[Sequel]):
    BINDINGS = [
        Binding("pageup", "scroll_rounds(-1)", show=False),
        Binding("pagedown", "scroll_rounds(1)", show=False),
        Binding("u", "pick('undo')", N_("Undo")),
        Binding("a", "pick('review')", N_("Review")),
        Binding("slash", "pick('chat')", N_("Chat"), key_display="/"),
        Binding("escape", "pick('home')", N_("Leave"), key_display="Esc"),
        Binding("q", "pick('quit')", N_("Quit")),
    ]

    def __init__(self, match: Match, *, barred: set[Sequel]) -> None:
        super().__init__(match.setup.size)
        self._match = match
        outcome = match.round.outcome
        self._barred = barred if outcome and outcome.termination.by_a_move else barred | {"undo"}

    def compose(self) -> ComposeResult:
        match, round = self._match, self._match.round
        how = [round_reason(round), move_count(len(round.position.moves))]
        if match.outcome is None:
            title, heading = round_name(len(match.rounds)), round_result(round)
            onward, away = ActionButton(_("Next round"), "pick('next')"), _("Stop")
        else:
            title = _("Match over")
            heading = match_result(match)
            onward, away = ActionButton(_("Rematch"), "pick('rematch')"), _("Home")
        body: list[Widget] = [
            Static(Content(heading), classes="heading"),
            Static(Content(" · ".join(how)), classes="detail only-compact"),
            Static(Content("\n".join(how)), classes="detail only-roomy"),
            Scores(match),
            Scroller(EveryRound(match)),
        ]
        buttons: list[Widget] = [] if "next" in self._barred else [onward]
        if "review" not in self._barred:
            buttons.append(ActionButton(_("Review"), "pick('review')"))
        buttons.append(ActionButton(_("Lobby") if match.setup.networked else away, "pick('home')"))
        if "undo" not in self._barred:
            buttons.append(ActionButton(_("Undo"), "pick('undo')"))
        yield from self.compose_sheet(title, body, buttons)

    def on_mount(self) -> None:
        self.query_one(Scroller).scroll_end(animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._barred.intersection(parameters)

    def action_pick(self, sequel: Sequel) -> None:
        self.answer(sequel)

    def action_scroll_rounds(self, pages: int) -> None:
        for rounds in self.query(Scroller):
            rounds.scroll_relative(y=pages * rounds.size.height)

"""Steps through the rounds of a stored match."""

from dataclasses import replace
from operator import attrgetter

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import clamp
from textual.reactive import Initialize, var
from textual.widgets import Static

from gomoku_tui.core.match import Match
from gomoku_tui.core.point import MAX_SIZE
from gomoku_tui.core.position import as_recorded
from gomoku_tui.ui.board.picture import Overlays, Picture, picture_of
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.screens.base import Page
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.panel import LatestMoves
from gomoku_tui.ui.widgets.player_card import PlayerCard
from gomoku_tui.ui.widgets.stage import Stage
from gomoku_tui.ui.widgets.title_bar import TitleBar
from gomoku_tui.words.game import round_reason, round_result
from gomoku_tui.words.language import N_, _

_ALL = 2 * MAX_SIZE**2


class ReplayScreen(Page[None]):
    BINDINGS = [
        Binding("left,h", "step(-1)", N_("Previous"), key_display="←"),
        Binding("right,l,space", "step(1)", N_("Next"), key_display="→"),
        Binding("home", f"step(-{_ALL})", N_("First"), key_display="Home"),
        Binding("end", f"step({_ALL})", N_("Last"), key_display="End"),
        Binding("down,j,pagedown", "change_round(1)", N_("Next round"), key_display="↓"),
        Binding("up,k,pageup", "change_round(-1)", show=False),
        Binding("m", "toggle_numbers", N_("Numbers")),
        Binding("t", "toggle_threats", show=False),
        Binding("escape,q", "back", N_("Back"), key_display="Esc"),
    ]

    # The match as it stood at the move on show.
    match: var[Match] = var(Initialize(attrgetter("_whole")), init=False)

    def __init__(self, match: Match) -> None:
        super().__init__()
        self._whole = match
        self._round_index = 0
        self._overlays = Overlays()
        self._board = Board(Picture(match.setup.size))

    def compose(self) -> ComposeResult:
        yield TitleBar(self.match).data_bind(ReplayScreen.match)
        with Stage(self._board), Vertical(classes="panel only-roomy"):
            yield PlayerCard(self.match, 0).data_bind(ReplayScreen.match)
            yield PlayerCard(self.match, 1).data_bind(ReplayScreen.match)
            yield Static(id="result")
            yield LatestMoves(self.match).data_bind(ReplayScreen.match)
        yield Static(id="progress")
        yield KeyHints()

    def on_mount(self) -> None:
        self._go_to(0)

    def shows_hint(self, action: str) -> bool:
        return len(self._whole.rounds) > 1 or not action.startswith("change_round")

    def action_step(self, moves: int) -> None:
        self._go_to(len(self.match.round.position.moves) + moves)

    def action_change_round(self, rounds: int) -> None:
        self._round_index = (self._round_index + rounds) % len(self._whole.rounds)
        self._go_to(0)

    def action_toggle_numbers(self) -> None:
        self._overlays = replace(self._overlays, numbers=not self._overlays.numbers)
        self.action_step(0)

    def action_toggle_threats(self) -> None:
        self._overlays = replace(self._overlays, threats=not self._overlays.threats)
        self.action_step(0)

    def _go_to(self, move: int) -> None:
        setup, rounds = self._whole.setup, self._whole.rounds
        shown = final = rounds[self._round_index]
        moves = final.position.moves
        if (move := clamp(move, 0, len(moves))) < len(moves):
            position = as_recorded(setup.size, setup.rule, moves[:move])
            shown = replace(final, position=position, outcome=None)
        self.match = replace(self._whole, rounds=(*rounds[: self._round_index], shown))
        self._board.picture = picture_of(shown.position, self._overlays)
        self._board.follow_last_move()
        result = Content.assemble((round_result(final), "bold"), "\n", round_reason(final))
        self.query_one("#result", Static).update(result)
        self.query_one(".panel").border_title = _("Replay")
        progress = _("Round {round} of {rounds} · Move {move} of {moves}").format(
            round=self._round_index + 1, rounds=len(rounds), move=move, moves=len(moves)
        )
        self.query_one("#progress", Static).update(progress)

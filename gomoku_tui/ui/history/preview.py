"""The selected match: its last position, always whole, and its figures."""

from collections.abc import Iterable, Mapping
from typing import Final

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.match import Match
from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.core.round import Round
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import opening_text
from gomoku_tui.ui.board.painter import painter_of
from gomoku_tui.ui.board.scene import Overlays, Scene, scene_of
from gomoku_tui.ui.board.stage import Stage
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.game.sections import round_lines
from gomoku_tui.ui.history.miniature import Miniature
from gomoku_tui.ui.widgets.listings import move_list
from gomoku_tui.ui.widgets.match_view import spread

_NARROWEST_WITH_DETAILS: Final = 110
_TALLY_WIDTH: Final = 34
_TALLY_COLUMN_WIDTH: Final = 6


class Preview(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._board = _WholeBoard()
        self._opening = Static(id="opening")
        self._details = _MatchDetails()
        self._tallies = Static(id="tallies")

    def compose(self) -> ComposeResult:
        with Vertical(id="position"):
            yield self._board
            yield self._opening
        with Vertical(id="figures"):
            yield self._details
            yield self._tallies

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _NARROWEST_WITH_DETAILS, "-wide")

    def show(self, match: Match, tallies: Mapping[str, Iterable[int]]) -> None:
        """`tallies` holds each player's won, lost and drawn rounds."""
        round = _last_played_round(match)
        self._board.show(scene_of(round.position, Overlays()))
        self._show_opening(opening_text(match.setup.opening, round.position))
        self._details.match = match
        heading = _tally_row(_("All rounds"), [_("Won"), _("Lost"), _("Drawn")])
        rows = [_tally_row(name, tally) for name, tally in tallies.items()]
        self._tallies.update(Content("\n").join([heading.stylize("$muted"), *rows]))

    def show_error(self, text: str) -> None:
        self._board.show(Scene(DEFAULT_SIZE))
        self._show_opening("")
        self._details.match = None
        self._tallies.update(Content.styled(text, "$error"))

    def _show_opening(self, text: str) -> None:
        self._opening.update(text)
        self._opening.display = bool(text)


class _WholeBoard(Widget):
    """The usual board or, where that would scroll, a miniature."""

    def __init__(self) -> None:
        super().__init__(id="whole-board")
        self._board = Board(Scene(DEFAULT_SIZE))
        self._stage = Stage(self._board)
        self._miniature = Miniature()

    def compose(self) -> ComposeResult:
        yield self._stage
        yield self._miniature

    def show(self, scene: Scene) -> None:
        self._board.scene = scene
        self._miniature.scene = scene
        self._choose_drawing()

    def on_resize(self) -> None:
        self._choose_drawing()

    def _choose_drawing(self) -> None:
        geometry = painter_of(self.app).fit(self._board.scene.size, self.size)
        self._stage.display = not geometry.scrolls
        self._miniature.display = geometry.scrolls


class _MatchDetails(Widget):
    """The rounds, and the moves of the one that is shown."""

    match = reactive[Match | None](None)

    def render(self) -> Content:
        if not self.match:
            return Content()
        width, height = self.size
        most_rounds = height // 2
        rounds = round_lines(self.match.rounds, width)[-most_rounds:]
        moves = _last_played_round(self.match).position.moves
        room = self.size.with_height(height - len(rounds) - 1)
        return Content("\n").join([*rounds, Content(), move_list(moves, len(moves), room)])


def _last_played_round(match: Match) -> Round:
    played = [round for round in match.rounds if round.steps]
    return played[-1] if played else match.round


def _tally_row(label: str, cells: Iterable[object]) -> Content:
    figures = Content()
    for cell in cells:
        text = Content(str(cell))
        figures += text.pad_left(_TALLY_COLUMN_WIDTH - text.cell_length)
    return spread(Content(label), figures, _TALLY_WIDTH)

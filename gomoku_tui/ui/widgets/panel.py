"""The side panel of the game screen."""

from collections.abc import Callable, Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.match import Match
from gomoku_tui.core.point import Move
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.widgets.match_view import MatchView, spread
from gomoku_tui.ui.widgets.player_card import PlayerCard
from gomoku_tui.ui.widgets.turn_prompt import Progress, TurnPrompt
from gomoku_tui.words.game import move_count, move_name, round_name, round_result
from gomoku_tui.words.language import _


class MoveCount(MatchView):
    def render(self) -> Content:
        return Content(move_count(len(self.match.round.position.moves)))


class CursorPoint(Widget):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board

    def on_mount(self) -> None:
        self.watch(self._board, "cursor", self._repaint)

    def _repaint(self) -> None:
        self.refresh()

    def render(self) -> Content:
        return Content(str(self._board.cursor or "").ljust(self.size.width))


class LatestMoves(MatchView):
    def render(self) -> Content:
        return move_list(self.match.round.position.moves, self.size)


class EarlierRounds(MatchView):
    def on_mount(self) -> None:
        self.watch_match()

    def watch_match(self) -> None:
        self.display = len(self.match.rounds) > 1
        self.refresh(layout=True)

    def get_content_height(self, *_room: object) -> int:
        return len(self.match.rounds) - 1

    def render(self) -> Content:
        lines = round_lines(self.match, self.size.width)[:-1]
        return Content("\n").join(lines[-max(1, self.size.height) :])


class Panel(MatchView):
    def __init__(
        self,
        match: Match,
        now: Callable[[], int],
        board: Board,
        progress: Progress,
        *footer: Widget,
    ) -> None:
        super().__init__(match, classes="panel only-roomy")
        self._footer = footer
        self._now = now
        self._progress = progress
        self._board = board

    def compose(self) -> ComposeResult:
        yield PlayerCard(self.match, 0, self._now).data_bind(Panel.match)
        yield PlayerCard(self.match, 1, self._now).data_bind(Panel.match)
        yield TurnPrompt(self.match, self._progress).data_bind(Panel.match)
        with Horizontal(id="tally"):
            yield MoveCount(self.match).data_bind(Panel.match)
            yield Static(_("Cursor"))
            yield CursorPoint(self._board)
        yield LatestMoves(self.match).data_bind(Panel.match)
        yield EarlierRounds(self.match).data_bind(Panel.match)
        yield from self._footer

    def on_mount(self) -> None:
        self.watch_match()

    def watch_match(self) -> None:
        self.border_title = round_name(len(self.match.rounds))


def move_list(moves: Sequence[Move], room: Size, marks: Mapping[int, str] = {}) -> Content:
    """The latest moves that fit, two to a line."""
    cells = [
        Content.assemble(
            (f"{number:>3}. ", "$muted"),
            (move_name(move), "bold $primary" if number == len(moves) else ""),
            (marks.get(number, ""), "bold $error"),
        ).truncate(room.width // 2, pad=True)
        for number, move in enumerate(moves, 1)
    ]
    lines = [Content().join(cells[index : index + 2]) for index in range(0, len(cells), 2)]
    return Content("\n").join(lines[-max(1, room.height) :])


def round_lines(match: Match, width: int) -> list[Content]:
    """Each round's result and move count."""
    return [
        spread(
            Content.assemble((f"{number} ", "$muted"), round_result(round)),
            Content.styled(move_count(len(round.position.moves)), "$muted"),
            width,
        )
        for number, round in enumerate(match.rounds, 1)
    ]

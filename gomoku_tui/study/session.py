"""The state of one review: its games, the place in them, the mode, and what is unsaved."""

from collections.abc import Iterable
from enum import Enum, auto

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import PASS, Move, Point
from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.tree import Game
from gomoku_tui.formats.writing import Format, Loss, write_games
from gomoku_tui.study.game_set import GameSet, RoundInfo
from gomoku_tui.study.records import main_line_of
from gomoku_tui.study.tree_cursor import TreeCursor


class Mode(Enum):
    STEP = auto()  # Going through the game.
    TRY = auto()  # Playing moves.
    EDIT = auto()  # Setting up stones.


class StudySession:
    """Move about with `cursor`. Change a game only by the methods here, which note the change."""

    def __init__(self, game_set: GameSet, index: int = 0) -> None:
        self.games = game_set.games
        self.unsaved: set[int] = set()  # The indexes of the games that have changed.
        self._game_set = game_set
        self.select_game(index)

    @property
    def game(self) -> Game:
        return self.games[self.index]

    @property
    def round(self) -> RoundInfo | None:
        """None for a game that is not of a match."""
        rounds = self._game_set.rounds
        return rounds[self.index] if rounds else None

    @property
    def own_colours(self) -> frozenset[Colour]:
        """Those that the user played. A game from a file has none."""
        return self.round.own if self.round else frozenset()

    @property
    def learners(self) -> frozenset[Colour]:
        """Whose mistakes are there to learn from."""
        return self.own_colours or frozenset(Colour)

    @property
    def move_number(self) -> int | None:
        """How far into the main line the position is, or None if it is not on it."""
        position = self.cursor.position
        number = len(position.moves)
        positions = self.main_line.positions
        if number < len(positions) and positions[number] == position:
            return number
        return None

    def select_game(self, index: int) -> None:
        """After the last game comes the first."""
        self.index = index % len(self.games)
        self.cursor = TreeCursor(self.game, is_round=bool(self.round))
        self.main_line = main_line_of(self.game)
        self.mode = Mode.STEP if self.game.root.children else Mode.TRY

    def toggle_mode(self, mode: Mode) -> None:
        self.mode = Mode.STEP if self.mode is mode else mode

    # Changing the game

    def place(self, point: Point) -> None:
        """Plays at the point or, while editing, changes its stone. Raises `Refusal`."""
        if self.mode is Mode.EDIT:
            self.cursor.cycle_stone(point)
            self._note_change(in_variation=self.cursor.in_variation)
        else:
            self._play(point)

    def switch_side(self) -> None:
        """Passes or, while editing, changes who is to move. Raises `Refusal`."""
        if self.mode is Mode.EDIT:
            self.cursor.switch_side_to_move()
            self._note_change(in_variation=self.cursor.in_variation)
        else:
            self._play(PASS)

    def take_back(self) -> None:
        """A move that may not be deleted is only stepped back over."""
        if not self.cursor.can_delete_move:
            self.cursor.step(-1)
            return
        in_variation = self.cursor.in_variation
        self.cursor.delete_move()
        self._note_change(in_variation=in_variation)

    def set_comment(self, comment: str) -> None:
        self.cursor.node.comment = comment
        self.unsaved.add(self.index)

    def _play(self, move: Move) -> None:
        is_new = self.cursor.play(move)
        self.mode = Mode.TRY
        if is_new:
            self._note_change(in_variation=self.cursor.in_variation)

    def _note_change(self, *, in_variation: bool) -> None:
        self.unsaved.add(self.index)
        if not in_variation:
            self.main_line = main_line_of(self.game)

    # Saving

    async def store_notes(self) -> None:
        """Stores every changed round of a match of the history. Raises `StorageError`."""
        notes = self._game_set.notes
        if not notes:
            return
        for index in sorted(self.unsaved):
            await notes.store(self._game_set.rounds[index].index, self.games[index])
            self.unsaved.remove(index)

    def mark_saved(self, indexes: Iterable[int]) -> None:
        self.unsaved.difference_update(indexes)

    def moves_as_text(self) -> str:
        """The game, or the variation so far. It is SGF where bare moves would lose stones."""
        position = self.cursor.position
        losses: set[Loss] = set()
        main_line = "".join(write_games([self.game], Format.POS, losses))
        if Loss.SET_UP in losses or len(position.stones) > len(position.moves):
            return sgf_writer.write(self.game)
        if self.cursor.in_variation:
            return "".join(map(str, position.moves))
        return main_line.strip()

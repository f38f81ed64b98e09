"""The state of one review: its games, the place in them, the mode, and what is unsaved."""

from collections.abc import Iterable
from enum import Enum, auto

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import PASS, Move, Point
from gomoku_tui.core.symmetry import Symmetry
from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.tree import Game
from gomoku_tui.study.game_set import GameSet, RoundInfo
from gomoku_tui.study.orientation import is_among, turned_position
from gomoku_tui.study.records import main_line_of
from gomoku_tui.study.review import MainLine
from gomoku_tui.study.tree_cursor import TreeCursor
from gomoku_tui.study.tree_editor import TreeEditor, TreeKind


class Mode(Enum):
    """What picking a point does."""

    STEP = auto()  # As TRY, while the arrows go through the game.
    TRY = auto()  # Plays a move.
    EDIT = auto()  # Sets up a stone.
    LABEL = auto()
    MARK = auto()
    BAR = auto()  # Keeps the point out of the analysis.


class StudySession:
    """Move about with `cursor`, and change the game with `editor`."""

    _main_line: MainLine
    _main_line_revision: int

    def __init__(self, game_set: GameSet, index: int = 0) -> None:
        self.games = game_set.games
        self.path = game_set.path
        self._game_set = game_set
        self._editors = [TreeEditor(game, self._kind_of(game)) for game in self.games]
        self._saved_revisions = [0] * len(self.games)
        self.select_game(index)

    def _kind_of(self, game: Game) -> TreeKind:
        if self._game_set.rounds:
            return TreeKind.ROUND
        if game.black or game.white or game.result:
            return TreeKind.GAME
        has_branches = any(len(node.children) > 1 for node in game.root.main_line())
        if game.is_library or has_branches or not game.root.children:
            return TreeKind.LIBRARY
        return TreeKind.GAME

    @property
    def game(self) -> Game:
        return self.games[self.index]

    @property
    def editor(self) -> TreeEditor:
        return self._editors[self.index]

    @property
    def cursor(self) -> TreeCursor:
        return self.editor.cursor

    @property
    def is_library(self) -> bool:
        return self.editor.kind is TreeKind.LIBRARY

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
    def main_line(self) -> MainLine:
        """The same object for as long as it does not change."""
        if self._main_line_revision != self.editor.log.revision:
            self._main_line_revision = self.editor.log.revision
            latest = main_line_of(self.game)
            if latest != self._main_line:
                self._main_line = latest
        return self._main_line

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
        self.cursor.go_to(0)
        self._main_line = main_line_of(self.game)
        self._main_line_revision = self.editor.log.revision
        self.mode = Mode.STEP if self.game.root.children else Mode.TRY

    def toggle_mode(self, mode: Mode) -> None:
        self.mode = Mode.STEP if self.mode is mode else mode

    def turn_board(self, symmetry: Symmetry) -> None:
        self.cursor.symmetry = self.cursor.symmetry.then(symmetry)

    def place(self, point: Point, explorer_moves: Iterable[Move] = ()) -> None:
        """Plays at the point, or changes its stone or its mark. Raises `Refusal`."""
        if self.mode is Mode.EDIT:
            self.editor.cycle_stone(point)
        elif self.mode is Mode.MARK:
            self.editor.toggle_mark(point)
        else:
            self.play(point, explorer_moves)
            self.mode = Mode.TRY

    def play(self, move: Move, explorer_moves: Iterable[Move] = ()) -> None:
        """One of the explorer's moves leaves nothing to save. Raises `Refusal`."""
        is_always_stored = bool(self._game_set.notes)
        is_listed = is_among(move, explorer_moves, self.cursor.shown_position)
        self.editor.play(move, is_browsing=is_listed and not is_always_stored)

    def switch_side(self) -> None:
        """Passes or, while editing, changes who is to move. Raises `Refusal`."""
        if self.mode is Mode.EDIT:
            self.editor.switch_side_to_move()
        else:
            self.editor.play(PASS)
            self.mode = Mode.TRY

    # Saving

    @property
    def unsaved(self) -> set[int]:
        """The indexes of the games that the user has changed."""
        return {
            index
            for index, editor in enumerate(self._editors)
            if editor.log.work_revision != self._saved_revisions[index]
        }

    async def store_notes(self) -> None:
        """Stores every changed round of a match of the history. Raises `StorageError`."""
        notes = self._game_set.notes
        if not notes:
            return
        for index in sorted(self.unsaved):
            await notes.store(self._game_set.rounds[index].index, self.games[index])
            self.mark_saved([index])

    def mark_saved(self, indexes: Iterable[int]) -> None:
        for index in indexes:
            self._saved_revisions[index] = self._editors[index].log.work_revision

    def moves_as_text(self) -> str:
        """The game, or the variation so far. It is SGF where bare moves would lose stones."""
        position = self.cursor.position
        if not self.cursor.in_variation:
            position = self.main_line.positions[-1]
        has_set_up = any(node.edits for node in self.game.root.main_line())
        starts_with_white = self.game.start().to_move is Colour.WHITE
        if has_set_up or starts_with_white or len(position.stones) > len(position.moves):
            return sgf_writer.write(self.game)
        moves = turned_position(position, self.cursor.symmetry).moves
        return (" " if PASS in moves else "").join(map(str, moves))

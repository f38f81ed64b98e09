"""The review screen: its keys, and all that changes, saves or replaces its game."""

from typing import Final

from textual.binding import Binding

from gomoku_tui.core.match import Match
from gomoku_tui.core.point import PASS, Move, Point, on_board
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.errors import FormatError
from gomoku_tui.formats.reading import read_games
from gomoku_tui.formats.tree import Game
from gomoku_tui.formats.writing import Format, Loss, write_games
from gomoku_tui.i18n.engine import no_help_text
from gomoku_tui.i18n.files import assumptions, format_error_text
from gomoku_tui.i18n.game import colour_name
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.study.records import GameSet, game_set_of
from gomoku_tui.ui.routes import GameFile, Menu
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.study.explorer_page import FAR, ExplorerPage, Mode
from gomoku_tui.ui.study.file_picker import FilePicker
from gomoku_tui.ui.study.play_on import PlayOnForm
from gomoku_tui.ui.study.save import SaveForm
from gomoku_tui.ui.study.view import Sketch
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog
from gomoku_tui.ui.widgets.page import showing_storage_errors
from gomoku_tui.ui.widgets.status_line import Notice
from gomoku_tui.ui.widgets.text_dialog import PasteDialog

_LINE_END: Final = " ¶ "
_LONGEST_TEXT: Final = 20_000
_HINTS: Final = {
    Mode.STEP: (
        "step",
        "mistake",
        "sketch",
        "toggle_review",
        "toggle_analysis",
        "try",
        "change_game",
    ),
    Mode.TRY: ("place", "undo", "toggle_analysis", "history", "open", "paste"),
    Mode.EDIT: ("place", "turn"),
}


class ReviewScreen(ExplorerPage):
    """The list of keys shows each binding's tooltip, and the bottom line its description."""

    BINDINGS = [
        Binding("comma", "step(-1)", N_("Earlier"), key_display="←", tooltip=N_("Previous move")),
        Binding("full_stop", "step(1)", N_("Later"), key_display="→", tooltip=N_("Next move")),
        Binding("home", f"step(-{FAR})", tooltip=N_("First move")),
        Binding("end", f"step({FAR})", tooltip=N_("Last move")),
        Binding(
            "left_square_bracket", "mistake(-1)", key_display="↑", tooltip=N_("Previous mistake")
        ),
        Binding(
            "right_square_bracket",
            "mistake(1)",
            N_("Mistake"),
            key_display="↓",
            tooltip=N_("Next mistake"),
        ),
        Binding("b", "sketch", N_("Line"), tooltip=N_("A mistake's lines")),
        Binding("r", "toggle_review", N_("Cancel"), tooltip=N_("Cancel or start review")),
        Binding("enter,space", "place", N_("Place")),
        Binding("u", "undo", N_("Undo"), tooltip=N_("Take back a tried move")),
        Binding("a", "toggle_analysis", N_("Analyse"), tooltip=N_("The three best moves")),
        Binding("v", "try", N_("Try"), tooltip=N_("Try moves")),
        Binding("tab", "next_variation", tooltip=N_("Next variation")),
        Binding("g", "main_line", tooltip=N_("Back to the game")),
        Binding("e", "edit", tooltip=N_("Edit stones")),
        Binding("w", "turn", N_("Other side to move"), tooltip=N_("Pass, or other side")),
        Binding("c", "comment", tooltip=N_("Comment")),
        Binding("p", "play_on", tooltip=N_("Play on from here")),
        Binding("m", "toggle_numbers", tooltip=N_("Move numbers")),
        Binding("t", "toggle_threats", tooltip=N_("Fours and threes")),
        Binding("pageup", "change_game(-1)", tooltip=N_("Previous round")),
        Binding("pagedown", "change_game(1)", N_("Round"), tooltip=N_("Next round")),
        Binding("f", "history", N_("History"), tooltip=N_("One of your matches")),
        Binding("o", "open", N_("Open"), tooltip=N_("Open a file")),
        Binding("i", "paste", N_("Paste"), tooltip=N_("Paste moves")),
        Binding("s", "save", tooltip=N_("Save to a file")),
        Binding("y", "copy", tooltip=N_("Copy the moves")),
        Binding("question_mark", "help", N_("Keys")),
        Binding("escape", "escape", N_("Back")),
        Binding("q", "app.leave"),
    ]

    def __init__(
        self, services: Services, game_set: GameSet | None = None, index: int = 0, move: int = 0
    ) -> None:
        super().__init__(services, game_set or GameSet([Game(rule=Rule.FREESTYLE)]), index, move)

    def on_mount(self) -> None:
        for doubt in assumptions(self.game):
            self.app.notify(doubt)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "change_game":
            return len(self.game_set.games) > 1
        return bool(self.services.files) or action not in ("open", "save")

    def shows_hint(self, action: str) -> bool:
        name, view = action.partition("(")[0], self.view
        reviewing = bool(view and view.progress is not None)
        timely = {
            "sketch": bool(view and view.mistake),
            "toggle_review": reviewing,
            **dict.fromkeys(("history", "open", "paste"), not self.game.root.children),
        }
        wanted = name in (*_HINTS[self.mode], "help", "escape") and timely.get(name, True)
        return wanted and super().shows_hint(action)

    def caption(self) -> str:
        colour = colour_name(self.tree_cursor.position.to_move)
        return {
            Mode.TRY: _("Try a move for {colour}."),
            Mode.EDIT: _("Enter turns a point black, white or empty. {colour} is to move."),
        }.get(self.mode, "").format(colour=colour) or super().caption()

    # Changing the game

    def action_try(self) -> None:
        self.set_mode(Mode.STEP if self.mode is Mode.TRY else Mode.TRY)

    def action_edit(self) -> None:
        self.set_mode(Mode.STEP if self.mode is Mode.EDIT else Mode.EDIT)

    async def action_place(self) -> None:
        if self.mode is Mode.STEP and not self.prompt.is_open:
            self.action_try()
        else:
            await super().action_place()

    async def pick(self, point: Point) -> None:
        self._change(point)

    def action_turn(self) -> None:
        self._change(PASS)

    def _change(self, move: Move) -> None:
        try:
            if self.mode is not Mode.EDIT:
                changed, self.mode = self.tree_cursor.play(move), Mode.TRY
            elif move == PASS or on_board(move, self.game.size):
                self.tree_cursor.edit(None if move == PASS else move)
                changed = True
            else:
                raise Refusal(Reason.OFF_THE_BOARD)
        except Refusal as refusal:
            self.board.show_cursor(self.mode is not Mode.STEP)
            self.complain(refusal, self.tree_cursor.position)
            return
        if changed:
            self._keep(main_line=not self.tree_cursor.in_variation)
        self.set_mode(self.mode)

    async def action_undo(self) -> None:
        """A move with anything after it is only stepped back over."""
        on_main = not self.tree_cursor.in_variation
        if not self.tree_cursor.can_delete_move:
            self.action_step(-1)
            return
        self.tree_cursor.delete_move()
        self._keep(main_line=on_main)
        self.moved()

    def action_comment(self) -> None:
        text = self.tree_cursor.node.comment.replace("\n", _LINE_END)

        async def take(comment: str) -> None:
            if comment != text.strip():
                self.tree_cursor.node.comment = comment.replace(_LINE_END, "\n")
                self._keep(main_line=False)
                self.moved()

        self.prompt.open(_("Comment:"), take, text, length=max(len(text), _LONGEST_TEXT))

    def _keep(self, *, main_line: bool) -> None:
        self.unsaved = True
        if main_line:
            self.take_up_game(start_review=False)
        if self.game_set.store_notes:
            with showing_storage_errors(self.app):
                self.game_set.store_notes(self.index)
                self.unsaved = False

    # Going elsewhere

    async def action_play_on(self) -> None:
        if self.tree_cursor.position.outcome:
            self.complain(Refusal(Reason.ROUND_OVER), self.tree_cursor.position)
        elif self.services.in_network_game():
            self.notice = Notice(no_help_text(), bad=True)
        else:
            await self.app.push_screen(PlayOnForm(self.services, self.tree_cursor.position))

    def action_copy(self) -> None:
        """Bare moves would make another game of one with set-up stones."""
        position, losses = self.tree_cursor.position, set[Loss]()
        text = "".join(write_games([self.game], Format.POS, losses)).strip()
        if Loss.SET_UP in losses or len(position.stones) > len(position.moves):
            text = sgf_writer.write(self.game)
        elif self.tree_cursor.in_variation:
            text = "".join(map(str, position.moves))
        self.app.copy_to_clipboard(text)
        self.notice = Notice(_("The moves are copied, if your terminal allows it."))

    async def action_save(self) -> None:
        def saved(message: str, whole: bool) -> None:
            self.unsaved &= not whole
            self.notice = Notice(message)

        if self.services.files:
            await self.app.push_screen(
                SaveForm(self.services.files, self.game_set.games, self.index, saved)
            )

    async def action_history(self) -> None:
        await self.open(Menu.HISTORY)

    async def action_open(self) -> None:
        if self.services.files:
            picker = FilePicker(self.services.files)
            await self.app.push_screen(picker)

    async def action_paste(self) -> None:
        question = PasteDialog(_("Paste or type moves, or a whole SGF"), "h8 i9 j10", 10**6)
        await self.app.push_screen(question, self.take_paste)

    async def take_paste(self, text: str | None) -> None:
        if not (text and text.strip()):
            return
        try:
            await self.open(GameFile(read_games(text.encode(errors="replace"))))
        except FormatError as error:
            self.notice = Notice(format_error_text(error, _("The pasted text")), bad=True)

    async def action_escape(self) -> None:
        if self.prompt.is_open:
            self.prompt.close()
        elif self.view and self.view.mistake and self.view.sketch is not Sketch.NONE:
            self.moved()
        elif self.mode is not Mode.STEP and (self.game.root.children or self.mode is Mode.EDIT):
            self.set_mode(Mode.STEP)
        elif self.unsaved:
            detail = _("Your moves and comments are not saved.")
            question = ConfirmDialog(_("Close the review?"), detail, {True: _("Close")})
            await self.app.push_screen(question, lambda sure: self.action_back() if sure else None)
        else:
            self.action_back()


def review_of_game(services: Services, game: Game) -> ReviewScreen:
    return ReviewScreen(services, GameSet([game]))


def review_of_match(
    services: Services, match: Match, match_id: int | None, *, at_end: bool
) -> ReviewScreen:
    """Raises `StorageError`."""
    game_set = game_set_of(match, match_id, services.local_games.history.studies)
    if at_end:
        return ReviewScreen(services, game_set, len(game_set.games) - 1, FAR)
    return ReviewScreen(services, game_set)

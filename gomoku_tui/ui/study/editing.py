"""The review screen's actions that change the game."""

import asyncio
from collections.abc import Callable
from itertools import chain
from typing import Final

from gomoku_tui.core.point import Move, Point, parse_move
from gomoku_tui.core.text import clean_text
from gomoku_tui.formats.trees import walk
from gomoku_tui.i18n.game import move_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import edit_error_text
from gomoku_tui.study.tree_editor import EditError, EditErrorKind, TreeKind
from gomoku_tui.ui.routes import GameFile
from gomoku_tui.ui.study.commands import Commands
from gomoku_tui.ui.study.file_picker import FilePicker
from gomoku_tui.ui.study.rule_form import RuleForm
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog
from gomoku_tui.ui.widgets.page import showing_storage_errors
from gomoku_tui.ui.widgets.status_line import Notice

_LINE_END: Final = " ¶ "  # In a comment, while it is edited on one line.
_LONGEST_COMMENT: Final = 20_000
_LONGEST_SEARCH: Final = 200
_NODES_BETWEEN_PAUSES: Final = 2000


class Editing(Commands):
    _searched = ""

    async def apply(self, change: Callable[[], None], message: str = "") -> None:
        """Shows the result or why it was refused, and stores a game of the history."""
        is_done = False
        with self._presenter.updating():
            change()
            is_done = True
        if is_done and message:
            self._page.notice = Notice(message)
        await self.store_notes()

    async def store_notes(self) -> None:
        with showing_storage_errors(self._page.app):
            await self._session.store_notes()

    async def action_play(self, move: str) -> None:
        await self.apply(lambda: self._session.play(parse_move(move), self._explorer_moves))

    async def place(self, point: Point) -> None:
        await self.apply(lambda: self._session.place(point, self._explorer_moves))

    @property
    def _explorer_moves(self) -> list[Move]:
        exploration = self._presenter.view.exploration
        return exploration.moves if exploration else []

    async def action_switch_side(self) -> None:
        await self.apply(self._session.switch_side)

    async def action_redo(self) -> None:
        await self.apply(self._session.editor.log.redo)

    async def action_promote(self) -> None:
        await self.apply(self._session.editor.promote, _("This line now comes first."))

    async def action_reorder(self, steps: int) -> None:
        message = _("This line has moved up.") if steps < 0 else _("This line has moved down.")
        await self.apply(lambda: self._session.editor.reorder(steps), message)

    def action_comment(self) -> None:
        old_text = self._presenter.view.notes.comment.replace("\n", _LINE_END)

        async def set_comment(text: str) -> None:
            comment = text.replace(_LINE_END, "\n")
            if text != old_text.strip():
                await self.apply(lambda: self._session.editor.set_comment(comment))

        length = max(len(old_text), _LONGEST_COMMENT)
        self._page.prompt.open(_("Comment:"), set_comment, old_text, length=length)

    def label(self, point: Point) -> None:
        old_text = clean_text(self._presenter.view.notes.labels.get(point, ""))

        async def set_label(text: str) -> None:
            if text != old_text:
                await self.apply(lambda: self._session.editor.set_label(point, text))

        self._page.prompt.open(_("Label on {point}:").format(point=point), set_label, old_text)

    async def action_delete(self) -> None:
        editor = self._session.editor

        async def delete_if(confirmed: bool | None) -> None:
            if confirmed:
                await self.apply(editor.delete, _("Deleted."))

        may_delete = False
        with self._presenter.updating():
            editor.check_variation()
            may_delete = True
        if may_delete:
            move = editor.cursor.node.move and self._presenter.view.position.moves[-1]
            what = move_name(move) if move else _("these stones")
            heading = _("Delete {move} and all that follows?").format(move=what)
            question = ConfirmDialog(heading, _("Undo brings it back."), {True: _("Delete")})
            await self._page.app.push_screen(question, delete_if)

    async def action_merge(self) -> None:
        async def merge_file(file: GameFile) -> None:
            games = [lazy_game() for lazy_game in file.games]
            message = _("{name} is merged in.").format(name=clean_text(file.source))
            await self.apply(lambda: self._session.editor.merge(games), message)

        picker = FilePicker(self._page.services, _("Merge in a file"), merge_file)
        await self._page.app.push_screen(picker)

    async def action_rule(self) -> None:
        editor = self._session.editor
        if editor.kind is TreeKind.ROUND:
            self._page.notice = Notice(edit_error_text(EditError(EditErrorKind.RECORDED)), bad=True)
        else:
            await self._page.app.push_screen(RuleForm(editor, self._presenter.show_game))

    def action_search(self) -> None:
        async def start(text: str) -> None:
            self._searched = text
            if text:
                self._page.notice = Notice(_("Searching…"))
                await self._page.start_job_and_wait_briefly("search", self._go_to_next_match)

        self._page.prompt.open(
            _("Find in comments:"), start, self._searched, length=_LONGEST_SEARCH
        )

    async def _go_to_next_match(self) -> None:
        """After the last comes the first. It ends if the player goes elsewhere meanwhile."""
        cursor = self._session.cursor
        start = cursor.node
        wanted = self._searched.casefold()
        root = cursor.game.root
        start_indexes = cursor.indexes
        for count, (node, indexes) in enumerate(chain(walk(root, start_indexes), walk(root)), 1):
            if wanted in node.comment.casefold():
                with self._presenter.updating():
                    cursor.go_to_indexes(indexes)
                return
            if indexes == start_indexes:
                break
            if count % _NODES_BETWEEN_PAUSES == 0:
                await asyncio.sleep(0)
                if self._session.cursor.node is not start:
                    return
        self._page.notice = Notice(_("No comment has that text."), bad=True)

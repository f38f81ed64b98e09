"""Opens the review of moves that were pasted or typed."""

from collections.abc import Awaitable, Callable
from typing import Final

from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.formats.errors import FormatError
from gomoku_tui.formats.reading import ReadOptions, read_games
from gomoku_tui.formats.tree import Game
from gomoku_tui.i18n.files import format_error_text
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.routes import GameFile
from gomoku_tui.ui.widgets.page import Page
from gomoku_tui.ui.widgets.status_line import Notice
from gomoku_tui.ui.widgets.text_dialog import PasteDialog

_LONGEST_PASTE: Final = 1_000_000


async def ask_for_moves(page: Page[None], take: Callable[[str | None], Awaitable[None]]) -> None:
    dialog = PasteDialog(
        _("Paste or type moves, a link, or a whole file"), "h8 i9 j10", _LONGEST_PASTE
    )
    await page.app.push_screen(dialog, take)


async def open_pasted(
    page: Page[None], text: str | None, show: Callable[[Notice], None], like: Game | None = None
) -> None:
    """What the text does not state, the rule and the size, is taken from the game `like`."""
    if not (text and text.strip()):
        return
    size = like.size if like and like.size != DEFAULT_SIZE else None
    options = ReadOptions(like.rule if like else None, size)
    try:
        await page.open(GameFile(read_games(text, options=options)))
    except FormatError as error:
        show(Notice(format_error_text(error, _("The pasted text")), bad=True))

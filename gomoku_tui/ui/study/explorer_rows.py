"""The explorer's rows in the review's panel."""

from typing import Final

from textual.content import Content

from gomoku_tui.gomocup.request import Line
from gomoku_tui.i18n.explorer import book_heading, filter_text, game_count
from gomoku_tui.i18n.game import move_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import evaluation_text
from gomoku_tui.storage.explorer import MoveStatistics
from gomoku_tui.ui.study.explorer_worker import Exploration
from gomoku_tui.ui.widgets.match_view import spread
from gomoku_tui.ui.widgets.page import linked

_MOVE_WIDTH: Final = 4
_WIDEST_COLUMN: Final = 9
_FEWEST_ROWS_WITH_BOOK: Final = 7


def explorer_rows(exploration: Exploration, width: int, height: int) -> list[Content]:
    """The book gives way to games where there is no room for both."""
    statistics = exploration.statistics
    rows = [_heading(exploration, width)]
    moves = statistics.moves if statistics else ()
    book = []
    if exploration.book and (not moves or height >= _FEWEST_ROWS_WITH_BOOK):
        book = [Content.styled(book_heading(), "$muted"), _book_row(exploration.book)]
    if moves:
        titles = _columns("", [_("Games"), _("Black"), _("Drawn"), _("White")], width)
        rows.append(titles.stylize("$muted"))
        rows += _page_of(moves, exploration.page, width, height - len(rows) - len(book))
    return [row.truncate(width, ellipsis=True) for row in rows + book]


def _page_of(moves: tuple[MoveStatistics, ...], page: int, width: int, room: int) -> list[Content]:
    if len(moves) <= room:
        return [_move_row(each, width) for each in moves]
    count = max(1, room - 1)
    starts = range(0, len(moves), count)
    index = page % len(starts)
    rows = [_move_row(each, width) for each in moves[starts[index] :][:count]]
    text = _("{page} of {pages}. Tab shows more.").format(page=index + 1, pages=len(starts))
    return [*rows, linked(Content.styled(text, "$muted"), "tab")]


def _heading(exploration: Exploration, width: int) -> Content:
    if exploration.problem:
        return Content.styled(exploration.problem, "$error")
    if exploration.progress is not None:
        return Content(f"{_('Indexing games')} {exploration.progress:.0%}")
    if not exploration.statistics:
        return Content()
    count = Content.styled(game_count(exploration.statistics.games), "bold $primary")
    words = filter_text(exploration.game_filter) or _("No filter")
    room = max(1, width - count.cell_length - 2)
    described = Content.styled(words, "$muted").truncate(room, ellipsis=True)
    return spread(linked(count, "list_games"), linked(described, "filter_games"), width)


def _move_row(move: MoveStatistics, width: int) -> Content:
    """The shares are of the games that have a result."""
    counts = (move.black, move.draws, move.white)
    shares = [f"{count / sum(counts):.0%}" if any(counts) else "-" for count in counts]
    row = _columns(move_name(move.move), [f"{move.games:,}", *shares], width)
    return linked(row, f"play('{move.move}')")


def _columns(move: str, cells: list[str], width: int) -> Content:
    column_width = min(_WIDEST_COLUMN, (width - _MOVE_WIDTH) // len(cells))
    row = Content.styled(move, "bold").truncate(_MOVE_WIDTH, pad=True)
    for cell in map(Content, cells):
        row += cell.pad_left(max(1, column_width - cell.cell_length))
    return row


def _book_row(lines: list[Line]) -> Content:
    entries = []
    for line in lines:
        move = line.moves[0]
        text = Content.assemble((move_name(move), "bold"), " ", evaluation_text(line))
        entries.append(linked(text, f"play('{move}')"))
    return Content("  ").join(entries)

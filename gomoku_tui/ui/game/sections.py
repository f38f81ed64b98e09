"""The lists in the game's panel: moves, rounds, terms and keys."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from rich.cells import cell_len
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size

from gomoku_tui.core.point import Move
from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import Setup
from gomoku_tui.i18n.game import move_count, move_name, round_reason, round_result
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import term_sentences
from gomoku_tui.ui.board.keys import MOVING
from gomoku_tui.ui.widgets.line_view import side_by_side, wrapped
from gomoku_tui.ui.widgets.match_view import spread
from gomoku_tui.ui.widgets.page import Page, linked

_MOVE_WIDTH: Final = 9  # As in "101. pass".
_PAIR_WIDTH: Final = 2 * _MOVE_WIDTH
_MOST_KEY_COLUMNS: Final = 3


def move_lines(moves: Sequence[Move], room: Size) -> list[Content]:
    """Pairs of moves, down one column and then the next. The latest always show.

    A full list drops a column, or half of its only one, so that most moves change one line.
    """
    if room.height < 1:
        return []
    column_count = max(1, room.width // _PAIR_WIDTH)
    pair_count = ceil(len(moves) / 2)
    step = room.height if column_count > 1 else ceil(room.height / 2)
    excess = max(0, pair_count - column_count * room.height)
    first = ceil(excess / step) * step
    pairs = [_move_pair(moves, index) for index in range(first, pair_count)]
    columns = [pairs[top : top + room.height] for top in range(0, len(pairs), room.height)]
    lines = side_by_side(columns, room.width // column_count)
    return lines + [Content()] * (room.height - len(lines))


def _move_pair(moves: Sequence[Move], index: int) -> Content:
    parts = []
    for number, move in enumerate(moves[2 * index : 2 * index + 2], 2 * index + 1):
        name = move_name(move)
        padding = " " * (4 - cell_len(name))
        style = "bold $primary" if number == len(moves) else ""
        parts += [(f"{number:>3}. ", "$muted"), (name, style), (padding, "")]
    return Content.assemble(*parts)


def round_lines(rounds: Sequence[Round], width: int) -> list[Content]:
    """A line for each finished round. To fit, details are left out and then the name is cut."""
    digits = len(str(len(rounds)))
    results = [
        Content.assemble(
            (f"{number:>{digits}} ", "$muted"), round_result(round, width - digits - 1)
        )
        for number, round in enumerate(rounds, 1)
    ]
    counts = [move_count(len(round.position.moves)) for round in rounds]
    reasons = [
        " · ".join(filter(None, [round_reason(round), count]))
        for round, count in zip(rounds, counts, strict=True)
    ]
    for details in (reasons, counts):
        pairs = list(zip(results, details, strict=True))
        if all(result.cell_length + 2 + cell_len(detail) <= width for result, detail in pairs):
            return [spread(result, Content.styled(each, "$muted"), width) for result, each in pairs]
    return results


def term_lines(setup: Setup, width: int) -> list[Content]:
    terms = term_sentences(setup)
    indent = max(cell_len(label) for label in terms) + 2
    lines = []
    for label, sentence in terms.items():
        first, *rest = wrapped(Content(sentence), width - indent)
        lines.append(Content.styled(label, "$muted").truncate(indent, pad=True) + first)
        lines += [line.pad_left(indent) for line in rest]
    return lines


def key_lines(page: Page[None], width: int) -> list[Content]:
    """The page's commands, each of which can be clicked."""
    keys = [each for each in page.help_keys() if each.group != MOVING]
    for column_count in range(_MOST_KEY_COLUMNS, 0, -1):
        height = ceil(len(keys) / column_count)
        tops = range(0, len(keys), height)
        columns = [_key_column(page, keys[top : top + height]) for top in tops]
        widest = max(entry.cell_length for column in columns for entry in column)
        if widest + 2 <= width // column_count:
            break
    return side_by_side(columns, width // column_count)


def _key_column(page: Page[None], keys: list[Binding]) -> list[Content]:
    indent = max(cell_len(page.key_label(each)) for each in keys) + 2
    entries = []
    for binding in keys:
        label = Content.styled(page.key_label(binding), "$primary").truncate(indent, pad=True)
        entries.append(linked(label + _(binding.description or binding.tooltip), binding.action))
    return entries

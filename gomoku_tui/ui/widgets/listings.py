"""The list of moves that panels show."""

from collections.abc import Callable, Sequence
from typing import Final

from textual.content import Content
from textual.geometry import Size

from gomoku_tui.core.point import Move
from gomoku_tui.i18n.game import move_name

_PAIR_WIDTH: Final = 22  # Of two moves, as "123. h10?".
_WIDEST_MOVE: Final = 12


def move_list(
    moves: Sequence[Move],
    current: int,
    room: Size,
    decorate: Callable[[int, Content], Content] = lambda number, entry: entry,
) -> Content:
    """Two moves to a line, in as many columns as fit. A longer game is cut around `current`."""
    height = max(1, room.height)
    columns = max(1, room.width // _PAIR_WIDTH)
    move_width = min(_WIDEST_MOVE, room.width // (2 * columns))
    numbers = range(1, len(moves) + 1)
    pairs = [numbers[index : index + 2] for index in range(0, len(moves), 2)]
    most_pairs = height * columns
    current_pair = (current - 1) // 2
    first = max(0, min(current_pair - most_pairs // 2, len(pairs) - most_pairs))
    shown = pairs[first : first + most_pairs]

    def entry(number: int) -> Content:
        style = "bold $primary" if number == current else ""
        name = move_name(moves[number - 1])
        text = Content.assemble((f"{number:>3}. ", "$muted"), (name, style))
        return decorate(number, text).truncate(move_width, pad=True)

    lines = []
    for row in range(min(height, len(shown))):
        entries = [entry(number) for pair in shown[row::height] for number in pair]
        lines.append(Content().join(entries))
    return Content("\n").join(lines)

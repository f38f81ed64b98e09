"""The lists of moves and of rounds that panels and dialogs show."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.geometry import Size

from gomoku_tui.core.point import Move
from gomoku_tui.i18n.game import move_name


def move_list(
    moves: Sequence[Move],
    current: int,
    room: Size,
    decorate: Callable[[int, Content], Content] = lambda number, entry: entry,
) -> Content:
    """Two moves to a line, and the lines that fit around the current one."""
    height = max(1, room.height)
    numbers = range(1, len(moves) + 1)
    lines = [numbers[index : index + 2] for index in range(0, len(moves), 2)]
    current_line = (current - 1) // 2
    top = max(0, min(current_line - height // 2, len(lines) - height))

    def entry(number: int) -> Content:
        style = "bold $primary" if number == current else ""
        name = move_name(moves[number - 1])
        text = Content.assemble((f"{number:>3}. ", "$muted"), (name, style))
        return decorate(number, text).truncate(room.width // 2, pad=True)

    shown = lines[top : top + height]
    return Content("\n").join(Content().join(map(entry, line)) for line in shown)

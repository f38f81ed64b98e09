"""The lists of moves and of rounds that panels and dialogs show."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.geometry import Size

from gomoku_tui.core.match import Match
from gomoku_tui.core.point import Move
from gomoku_tui.i18n.game import move_count, move_name, round_result
from gomoku_tui.ui.widgets.match_view import spread


def move_list(
    moves: Sequence[Move],
    current: int,
    room: Size,
    dress: Callable[[int, Content], Content] = lambda number, entry: entry,
) -> Content:
    """Two moves to a line, and the lines that fit around the current one."""
    height = max(1, room.height)
    first_line = max(0, min((current - 1) // 2 - height // 2, (len(moves) + 1) // 2 - height))

    def entry(number: int) -> Content:
        name = move_name(moves[number - 1]), "bold $primary" if number == current else ""
        text = dress(number, Content.assemble((f"{number:>3}. ", "$muted"), name))
        return text.truncate(room.width // 2, pad=True)

    numbers = range(1, len(moves) + 1)[2 * first_line :][: 2 * height]
    pairs = (numbers[index : index + 2] for index in range(0, len(numbers), 2))
    return Content("\n").join(Content().join(map(entry, pair)) for pair in pairs)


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

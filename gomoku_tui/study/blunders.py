"""The mistakes that the rules alone show. They count in a won or a lost position too."""

from gomoku_tui.core.position import Position
from gomoku_tui.study.review import Mistake, MistakeKind
from gomoku_tui.study.short_wins import blocks_of_four, blocks_of_three, unstoppable_five
from gomoku_tui.study.wins import Motif, win_in_two


def plain_blunder(before: Position, after: Position) -> Mistake | None:
    """A five not played, a four or an open three not blocked, or a win in two not taken."""
    if after.outcome and after.outcome.winner is before.to_move:
        return None
    number = len(after.moves)
    missed = win_in_two(before)
    allowed = win_in_two(after)
    if missed and missed.motif is Motif.FIVE:
        return Mistake(number, MistakeKind.MISSED_WIN, missed.line, missed, allowed)
    if missed and unstoppable_five(after):
        return None

    if allowed and allowed.motif is Motif.FIVE:
        blocks = blocks_of_four(before)
        if blocks:
            better = missed.line if missed else (str(blocks[0]),)
            return Mistake(number, MistakeKind.LEFT_FOUR, better, missed, allowed)
    if missed:
        return Mistake(number, MistakeKind.MISSED_WIN, missed.line, missed, allowed)
    blocks = blocks_of_three(before) if allowed else []
    if allowed and blocks:
        is_three = allowed.motif is Motif.OPEN_FOUR
        kind = MistakeKind.LEFT_THREE if is_three else MistakeKind.ALLOWED_WIN
        return Mistake(number, kind, (str(blocks[0]),), None, allowed)
    return None

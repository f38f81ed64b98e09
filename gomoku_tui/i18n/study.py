"""Words for the review and the puzzles."""

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.request import Line
from gomoku_tui.i18n.language import _
from gomoku_tui.study.review import Mistake, MistakeKind, Review
from gomoku_tui.study.tactics import Motif, Win, winning_chance


def win_name(win: Win) -> str:
    templates = {
        Motif.FIVE: _("a five"),
        Motif.OPEN_FOUR: _("an open four"),
        Motif.DOUBLE_FOUR: _("a double four"),
        Motif.FOUR_THREE: _("a four-three"),
        Motif.DOUBLE_THREE: _("a double three"),
        Motif.FOURS: _("a win by continuous fours in {moves}"),
        Motif.THREATS: _("a win by threes and fours in {moves}"),
    }
    return templates[win.motif].format(moves=win.moves)


def mistake_text(mistake: Mistake, review: Review, mover: Colour) -> str:
    """Such as "allowed a four-three"."""
    old = review.chances[mistake.number - 1] or 0
    new = review.chances[mistake.number] or 0
    if mover is Colour.WHITE:  # The review holds Black's chances.
        old = 1 - old
        new = 1 - new
    win = mistake.missed or mistake.allowed
    templates = {
        MistakeKind.MISSED_WIN: _("missed {win}"),
        MistakeKind.LEFT_FOUR: _("left a four unanswered"),
        MistakeKind.LEFT_THREE: _("left an open three unanswered"),
        MistakeKind.ALLOWED_WIN: _("allowed {win}"),
        MistakeKind.FOUL: _("made a forbidden move"),
        MistakeKind.LOST_GROUND: _("fell from {old:.0%} to {new:.0%}"),
    }
    return templates[mistake.kind].format(win=win_name(win) if win else "", old=old, new=new)


def explanation(mistake: Mistake, review: Review, after: Position, names: tuple[str, str]) -> str:
    mover = after.to_move.other
    black, white = names
    return _("{number}. {move}: {name} {fault}. Better: {better}.").format(
        number=mistake.number,
        move=after.moves[-1],
        name=black if mover is Colour.BLACK else white,
        fault=mistake_text(mistake, review, mover),
        better=mistake.better[0],
    )


def evaluation_text(line: Line) -> str:
    if not line.plies:
        return f"{winning_chance(line.score, 0):.0%}"
    template = _("wins in {moves}") if line.plies > 0 else _("loses in {moves}")
    winner_moves = (abs(line.plies) + 1) // 2
    return template.format(moves=winner_moves)

"""Words for the review."""

from gomoku_tui.core.lines import Colour
from gomoku_tui.gomocup.request import Line
from gomoku_tui.i18n.game import colour_name
from gomoku_tui.i18n.language import _
from gomoku_tui.study.review import MainLine, Mistake, MistakeKind, Review
from gomoku_tui.study.summary import Topic
from gomoku_tui.study.tactics import winning_chance
from gomoku_tui.study.tree_editor import EditError, EditErrorKind
from gomoku_tui.study.wins import Motif, Win


def motif_name(motif: Motif, moves: int = 0) -> str:
    templates = {
        Motif.FIVE: _("a five"),
        Motif.OPEN_FOUR: _("an open four"),
        Motif.DOUBLE_FOUR: _("a double four"),
        Motif.FOUR_THREE: _("a four-three"),
        Motif.DOUBLE_THREE: _("a double three"),
        Motif.FORBIDDEN: _("a win on a forbidden point in {moves}"),
        Motif.FOURS: _("a win by continuous fours in {moves}"),
        Motif.THREATS: _("a win by threes and fours in {moves}"),
        Motif.FORCED: _("a forced win in {moves}"),
    }
    return templates[motif].format(moves=moves)


def win_name(win: Win) -> str:
    return motif_name(win.motif, win.moves)


def topic_name(topic: Topic) -> str:
    return {
        Topic.FIVE: _("Seeing your five"),
        Topic.BLOCK_FOUR: _("Blocking a four"),
        Topic.OPEN_FOUR: _("Making an open four"),
        Topic.BLOCK_THREE: _("Blocking a three"),
        Topic.FORKS: _("Forks"),
        Topic.FOURS: _("Continuous fours"),
        Topic.THREATS: _("Threes and fours"),
        Topic.DEFENCE: _("Defending in time"),
        Topic.FORBIDDEN: _("Forbidden points"),
        Topic.COLOUR: _("Choosing a colour"),
        Topic.SHAPE: _("Good shape"),
    }[topic]


def mistake_text(mistake: Mistake, review: Review, mover: Colour) -> str:
    """Such as "allowed a four-three"."""
    win = mistake.missed or mistake.allowed
    templates = {
        MistakeKind.MISSED_WIN: _("missed {win}"),
        MistakeKind.LEFT_FOUR: _("left a four unanswered"),
        MistakeKind.LEFT_THREE: _("left an open three unanswered"),
        MistakeKind.ALLOWED_WIN: _("allowed {win}"),
        MistakeKind.FOUL: _("made a forbidden move"),
        MistakeKind.LOST_GROUND: _("fell from {old:.0%} to {new:.0%}"),
        MistakeKind.WRONG_COLOUR: _("chose the colour with {new:.0%}"),
    }
    return templates[mistake.kind].format(
        win=win_name(win) if win else "",
        old=review.chance(mistake.number - 1, mover) or 0,
        new=review.chance(mistake.number, mover) or 0,
    )


def fault_text(mistake: Mistake, review: Review, game: MainLine, names: tuple[str, str]) -> str:
    """Such as "9. h9: Ann missed an open four"."""
    mover = game.mover(mistake.number)
    black, white = names
    return _("{number}. {move}: {name} {fault}").format(
        number=mistake.number,
        move=game.move(mistake.number),
        name=black if mover is Colour.BLACK else white,
        fault=mistake_text(mistake, review, mover),
    )


def explanation(mistake: Mistake, review: Review, game: MainLine, names: tuple[str, str]) -> str:
    better = mistake.better[0]
    if mistake.kind is MistakeKind.WRONG_COLOUR:
        better = colour_name(game.mover(mistake.number).other)
    fault = fault_text(mistake, review, game, names)
    return _("{fault}. Better: {better}.").format(fault=fault, better=better)


def edit_error_text(error: EditError) -> str:
    return {
        EditErrorKind.NO_MOVE: _("Go to a move first."),
        EditErrorKind.RECORDED: _("A game of the history stays as it was played."),
        EditErrorKind.NO_ROOM_TO_MOVE: _("This line cannot move further that way."),
        EditErrorKind.OTHER_SIZE: _("That file is for another board size."),
        EditErrorKind.OTHER_START: _("That file starts from other stones."),
        EditErrorKind.DOES_NOT_FIT: _("The stones do not fit that size."),
    }[error.kind]


def evaluation_text(line: Line) -> str:
    if not line.has_score:
        return ""
    if not line.plies:
        return f"{winning_chance(line.score, 0):.0%}"
    template = _("wins in {moves}") if line.plies > 0 else _("loses in {moves}")
    winner_moves = (abs(line.plies) + 1) // 2
    return template.format(moves=winner_moves)

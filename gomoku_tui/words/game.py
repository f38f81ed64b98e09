"""Words for what goes on in a match."""

from gomoku_tui.core.actions import Change, Event
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.match import Match
from gomoku_tui.core.opening import OPENING_STONES, SWAP2_STONES, Choice, Phase
from gomoku_tui.core.outcome import Termination
from gomoku_tui.core.point import PASS, Move
from gomoku_tui.core.round import Round
from gomoku_tui.words.language import _, ngettext


def colour_name(colour: Colour) -> str:
    return _("Black") if colour is Colour.BLACK else _("White")


def move_name(move: Move) -> str:
    return _("pass") if move == PASS else str(move)


def move_count(count: int) -> str:
    return ngettext("{count} move", "{count} moves", count).format(count=count)


def round_name(number: int) -> str:
    return _("Round {number}").format(number=number)


def choice_name(choice: Choice) -> str:
    return {
        Choice.BLACK: _("Take Black"),
        Choice.WHITE: _("Take White"),
        Choice.PLACE_TWO: _("Add two stones"),
    }[choice]


def turn_prompt(match: Match) -> str:
    """Who is to do what."""
    round = match.round
    if round.outcome:
        return round_result(round)
    if match.paused:
        return _("Paused. Press p to go on.")
    lay = _("{name}: lay opening stone {number} of {total} ({colour})")
    text = {
        Phase.CENTRE: _("{name} ({colour}): start at the centre"),
        Phase.OUTSIDE: _("{name} ({colour}): play outside the {side}x{side} square"),
        Phase.LAY_THREE: lay,
        Phase.LAY_TWO: lay,
        Phase.CHOOSE: _("{name}: choose a colour"),
        Phase.CHOOSE_AGAIN: _("{name}: choose a colour"),
        Phase.PLAY: _("{name} ({colour}) to move"),
    }[round.phase]
    return text.format(
        name=match.setup.names[round.to_act],
        colour=colour_name(round.position.to_move),
        side=match.setup.opening.square,
        number=len(round.position.moves) + 1,
        total=OPENING_STONES if round.phase is Phase.LAY_THREE else SWAP2_STONES,
    )


def round_result(round: Round) -> str:
    if round.winner is None:
        return _("Draw") if round.outcome else _("Unfinished")
    return _("{name} wins").format(name=round.setup.names[round.winner])


def round_reason(round: Round) -> str:
    if not round.outcome:
        return ""
    text = {
        Termination.FIVE: _("Five in a row"),
        Termination.FULL_BOARD: _("The board is full"),
        Termination.PASSES: _("Both players passed"),
        Termination.FOUL: _("{name} made a forbidden move"),
        Termination.RESIGNATION: _("{name} resigned"),
        Termination.TIMEOUT: _("{name} ran out of time"),
        Termination.AGREEMENT: _("By agreement"),
    }[round.outcome.termination]
    return text.format(name=round.setup.names[1 - (round.winner or 0)])


def news(match: Match, event: Event) -> str:
    """What is worth saying about an event, beyond what the board shows."""
    chose = _("{name} takes {colour}.")
    if not match.round.colours_settled:
        chose = _("{name} adds two stones.")
    text = {
        Change.UNDONE: _("Move taken back. {name}, play again."),
        Change.PASSED: _("{name} passes."),
        Change.CHOSE: chose,
        Change.DECLINED: _("{name} declines the draw."),
        Change.RESTARTED: _("The board is cleared."),
    }.get(event.change, "")
    colour = colour_name(match.round.colour_of(event.seat))
    return text.format(name=match.setup.names[event.seat], colour=colour)

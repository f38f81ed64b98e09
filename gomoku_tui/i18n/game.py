"""Words for what goes on in a match."""

from rich.cells import cell_len, set_cell_size

from gomoku_tui.core.actions import WATCHER, Change, Event
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.match import Match, Offer
from gomoku_tui.core.opening import OPENING_STONES, SWAP2_STONES, Choice, Phase
from gomoku_tui.core.outcome import Termination
from gomoku_tui.core.point import PASS, Move
from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import MAX_NAME_LENGTH, Setup
from gomoku_tui.i18n.language import _, ngettext


def colour_name(colour: Colour) -> str:
    return _("Black") if colour is Colour.BLACK else _("White")


def player_name(setup: Setup, seat: int) -> str:
    """Short enough to leave room for the rest of a sentence, even in wide characters."""
    name = setup.names[seat]
    return name if cell_len(name) <= MAX_NAME_LENGTH else f"{set_cell_size(name, 18).rstrip()}…"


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


def computer_is_thinking(match: Match) -> bool:
    due = bool(match.setup.computers[match.round.to_act])
    return due and not (match.round.outcome or match.paused)


def paused_text(setup: Setup | None) -> str:
    if setup and setup.by_consent:
        return _("Paused until both players are back.")
    return _("Paused. Press p to go on.")


def offer_text(match: Match, offer: Offer, *, to_answer: bool) -> str:
    asks = _("{name} asks to take back a move.") if offer.undo else _("{name} offers a draw.")
    text = f"{asks} " + _("{other}, do you accept?") if to_answer else asks
    name, other = (player_name(match.setup, seat) for seat in (offer.seat, 1 - offer.seat))
    return text.format(name=name, other=other)


def turn_prompt(match: Match) -> str:
    """Who is to do what."""
    round = match.round
    if round.outcome:
        return round_result(round)
    if match.paused:
        return paused_text(match.setup)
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
    if computer_is_thinking(match) and round.phase is Phase.PLAY:
        text = _("{name} ({colour}) is thinking")
    return text.format(
        name=player_name(match.setup, round.to_act),
        colour=colour_name(round.position.to_move),
        side=match.setup.opening.square,
        number=len(round.position.moves) + 1,
        total=OPENING_STONES if round.phase is Phase.LAY_THREE else SWAP2_STONES,
    )


def round_result(round: Round) -> str:
    if round.winner is None:
        return _("Draw") if round.outcome else _("Unfinished")
    return _("{name} wins").format(name=player_name(round.setup, round.winner))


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
        Termination.ABSENCE: _("{name} stayed away"),
        Termination.RECORDED: _("As recorded"),
        Termination.AGREEMENT: _("By agreement"),
    }[round.outcome.termination]
    return text.format(name=player_name(round.setup, 1 - (round.winner or 0)))


def news(match: Match, event: Event) -> str:
    """What is worth saying about an event, beyond what the board shows."""
    if event.change is Change.ROUND_STARTED:  # A late Enter may have closed the dialog unread.
        before = match.rounds[-2]
        parts = [round_name(len(match.rounds) - 1), round_result(before), round_reason(before)]
        return " · ".join(parts) if before.outcome and not before.position.outcome else ""
    if event.seat == WATCHER:
        return ""
    chose = _("{name} takes {colour}.")
    if not match.round.colours_settled:
        chose = _("{name} adds two stones.")
    text = {
        Change.UNDONE: _("Move taken back. {name}, play again."),
        Change.PASSED: _("{name} passes."),
        Change.CHOSE: chose,
        Change.DECLINED: _("{name} declines."),
        Change.RESTARTED: _("The board is cleared."),
    }.get(event.change, "")
    colour = colour_name(match.round.colour_of(event.seat))
    return text.format(name=player_name(match.setup, event.seat), colour=colour)

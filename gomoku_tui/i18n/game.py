"""Words for what goes on in a match."""

from string import ascii_lowercase
from typing import Final

from rich.cells import cell_len, set_cell_size

from gomoku_tui.core.actions import WATCHER, Change, Event
from gomoku_tui.core.decision import NonMove
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.match import Match, MatchEnd, MatchOutcome, Offer
from gomoku_tui.core.outcome import Termination
from gomoku_tui.core.point import PASS, Move
from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import MAX_NAME_LENGTH, Setup
from gomoku_tui.i18n.language import _, ngettext
from gomoku_tui.i18n.openings import decision_text, step_prompt
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.i18n.terms import score_line

_FREE_SEAT: Final = "…"


def colour_name(colour: Colour) -> str:
    return _("Black") if colour is Colour.BLACK else _("White")


def full_names(setup: Setup) -> tuple[str, str]:
    first, second = setup.names
    return first, second or _FREE_SEAT


def player_name(setup: Setup, seat: int) -> str:
    """Short enough to leave room for the rest of a sentence, even in wide characters."""
    return shortened(full_names(setup)[seat], MAX_NAME_LENGTH)


def shortened(name: str, width: int) -> str:
    if cell_len(name) <= width:
        return name
    return set_cell_size(name, max(0, width - 1)).rstrip() + "…"


def fitted_score_line(names: tuple[str, str], scores: tuple[int, int], width: int) -> str:
    """The names are shortened, the longer first, so that the score always shows."""
    room = width - cell_len(score_line(("", ""), scores))
    first = shortened(names[0], max(room // 2, room - cell_len(names[1])))
    second = shortened(names[1], room - cell_len(first))
    return score_line((first, second), scores)


def points(score: int) -> str:
    return _("{score} pts").format(score=score)


def move_name(move: Move) -> str:
    return _("pass") if move == PASS else str(move)


def move_count(count: int) -> str:
    return ngettext("{count} move", "{count} moves", count).format(count=count)


def round_name(number: int) -> str:
    return _("Round {number}").format(number=number)


def computer_is_thinking(match: Match) -> bool:
    return match.awaits_step and bool(match.setup.computers[match.round.to_act])


def keys_to_press(letter: str, size: int) -> str:
    """For a command. A letter that is also a column of the board needs Enter after it."""
    if letter in ascii_lowercase[:size]:
        return _("{letter} and Enter").format(letter=letter)
    return letter


def paused_text(setup: Setup | None) -> str:
    if setup and not setup.policy.pause:  # Only the server can have paused it.
        return _("Paused until both players are back.")
    keys = keys_to_press("p", setup.size) if setup else "p"
    return _("Paused. Press {keys} to go on.").format(keys=keys)


def offer_text(match: Match, offer: Offer, *, to_answer: bool) -> str:
    text = _("{name} asks to take back a move.") if offer.undo else _("{name} offers a draw.")
    if to_answer:
        text = sentences(text, _("{other}, do you accept?"))
    return text.format(
        name=player_name(match.setup, offer.seat),
        other=player_name(match.setup, 1 - offer.seat),
    )


def turn_prompt(match: Match) -> str:
    """Who is to do what."""
    round = match.round
    if match.early_outcome:
        return match_result(match)
    if round.outcome:
        return round_result(round)
    if match.setup.has_free_seat:
        return _("Waiting for a player")
    if match.paused:
        return paused_text(match.setup)
    name = player_name(match.setup, round.to_act)
    colour = colour_name(round.position.to_move)
    opening_prompt = step_prompt(round, name, colour)
    if opening_prompt:
        return opening_prompt
    if computer_is_thinking(match):
        return _("{name} ({colour}) is thinking").format(name=name, colour=colour)
    return _("{name} ({colour}) to move").format(name=name, colour=colour)


def match_result(match: Match) -> str:
    outcome = match.outcome
    if not outcome:
        return _("Unfinished")
    if match.setup.single_game:
        return _single_game_result(match.setup, outcome)
    if outcome.winner is not None:
        return _("{name} wins the match").format(name=player_name(match.setup, outcome.winner))
    if outcome.reason is MatchEnd.ABANDONED:
        return _("The match was abandoned")
    return _("The match is drawn")


def _single_game_result(setup: Setup, outcome: MatchOutcome) -> str:
    if outcome.winner is not None:
        return _("{name} wins").format(name=player_name(setup, outcome.winner))
    return _("The game was abandoned") if outcome.reason is MatchEnd.ABANDONED else _("Draw")


def match_reason(match: Match) -> str:
    """How a match ended, if not by its score."""
    outcome = match.outcome
    if not outcome or outcome.reason is MatchEnd.ABANDONED:  # The result says that.
        return ""
    loser = 0 if outcome.winner == 1 else 1
    return end_text(outcome.reason, player_name(match.setup, loser))


def end_text(end: MatchEnd, loser: str) -> str:
    """Empty where the score says it all."""
    text = {
        MatchEnd.ROUND_LIMIT: _("The round limit was reached"),
        MatchEnd.LEFT: _("{name} left the table"),
        MatchEnd.ABSENCE: _("{name} stayed away"),
        MatchEnd.NOT_READY: _("{name} was not ready in time"),
        MatchEnd.ABANDONED: _("Abandoned"),
        MatchEnd.ADJUDICATED: _("By adjudication"),
    }.get(end, "")
    return text.format(name=loser)


def round_result(round: Round, width: int | None = None) -> str:
    """The winner's name is shortened to fit a `width`."""
    if round.winner is None:
        return _("Draw") if round.outcome else _("Unfinished")
    text = _("{name} wins")
    name = player_name(round.setup, round.winner)
    if width is not None:
        name = shortened(name, width - cell_len(text.format(name="")))
    return text.format(name=name)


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
    loser = 0 if round.winner == 1 else 1  # A draw's text names nobody.
    return text.format(name=player_name(round.setup, loser))


def news(match: Match, event: Event) -> str:
    """What is worth saying about an event, beyond what the board shows."""
    if event.change is Change.ROUND_STARTED:
        return _previous_round(match)
    if event.seat == WATCHER:
        return ""
    if event.change is Change.UNDONE:  # The event's seat may be the one that agreed to it.
        name = player_name(match.setup, match.round.to_act)
        return _("Move taken back. {name}, play again.").format(name=name)
    name = player_name(match.setup, event.seat)
    steps = match.round.steps
    if steps and event.change in (Change.CHOSE, Change.DECLARED, Change.PROPOSED):
        decision = steps[-1].decision
        return decision_text(decision, name) if isinstance(decision, NonMove) else ""
    if steps and event.change is Change.PICKED:
        return _("{name} picks {point}.").format(name=name, point=steps[-1].decision)
    text = {
        Change.PASSED: _("{name} passes."),
        Change.DECLINED: _("{name} declines."),
        Change.RESTARTED: _("The board is cleared."),
    }.get(event.change, "")
    return text.format(name=name)


def _previous_round(match: Match) -> str:
    """A result that the board did not show, in case its dialog was closed unread."""
    previous = match.rounds[-2]
    if previous.position.outcome:
        return ""
    parts = [round_name(len(match.rounds) - 1), round_result(previous), round_reason(previous)]
    return " · ".join(parts)

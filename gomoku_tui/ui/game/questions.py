"""What is asked before a step that could be regretted."""

from dataclasses import dataclass
from typing import Literal

from gomoku_tui.core.actions import Command
from gomoku_tui.core.match import Match
from gomoku_tui.i18n.game import full_names, player_name
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog

WayOut = Literal["home", "quit"]


@dataclass(frozen=True, slots=True)
class Resignation:
    seat: int


def resign(match: Match, seats: list[int]) -> ConfirmDialog[Resignation]:
    """`seats` are those held at this keyboard. The player to move is offered first."""
    names = full_names(match.setup)
    if len(seats) == 1:
        seat = seats[0]
        is_single = match.setup.single_game
        question = _("{name}, resign this game?") if is_single else _("{name}, resign this round?")
        return ConfirmDialog(
            question.format(name=names[seat]),
            _("{name} will win it.").format(name=names[1 - seat]),
            {Resignation(seat): _("Resign")},
        )
    to_act = match.round.to_act
    options = {
        Resignation(seat): _("{name} resigns").format(name=player_name(match.setup, seat))
        for seat in (to_act, 1 - to_act)
    }
    return ConfirmDialog(_("Who resigns this round?"), _("The other player wins it."), options)


def restart() -> ConfirmDialog[Command]:
    return ConfirmDialog(
        _("Restart?"),
        _("The board is cleared. Restarting the match clears the scores too."),
        {Command.RESTART_ROUND: _("This round"), Command.RESTART_MATCH: _("Whole match")},
    )


def leave_table(match: Match, *, may_claim: bool, in_tournament: bool) -> ConfirmDialog[WayOut]:
    is_single = match.setup.single_game
    if not match.has_begun and not in_tournament:
        detail = _("No stone has been played, so nobody loses.")
    elif may_claim:
        detail = _("Your opponent has stayed away, so you win the match.")
        if is_single:
            detail = _("Your opponent has stayed away, so you win the game.")
    else:
        detail = _("You will lose the game.") if is_single else _("You will lose the match.")
    return ConfirmDialog(_("Leave the table?"), detail, {"home": _("Leave")})


def disconnect(*, hosting: bool) -> ConfirmDialog[WayOut]:
    detail = _(
        "Your seat is kept, but a clock runs on. After 60 s your opponent may claim the match."
    )
    if hosting:
        detail = _("That stops your server. Host again, and the match goes on.")
    return ConfirmDialog(_("Quit in mid-match?"), detail, {"quit": _("Quit")}, harmless=True)


def stop_hosting() -> ConfirmDialog[WayOut]:
    detail = _("That stops your server too.")
    return ConfirmDialog(_("Quit?"), detail, {"quit": _("Quit")}, harmless=True)


def leave(way: WayOut, *, saved: bool) -> ConfirmDialog[WayOut]:
    labels: dict[WayOut, str] = {"quit": _("Quit"), "home": _("Home")}
    chosen_first = {way: labels[way]} | labels
    question = _("Quit in mid-match?") if way == "quit" else _("Leave the match?")
    detail = _("Every move is saved, and you can continue later.")
    if not saved:
        detail = _("The match could not be saved, and will be lost.")
    return ConfirmDialog(question, detail, chosen_first, harmless=saved)

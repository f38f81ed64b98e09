"""Words for what a club refuses."""

from gomoku_tui.core.refusal import Reason
from gomoku_tui.i18n.language import _


def club_refusal_text(reason: Reason) -> str:
    return {
        Reason.NEEDS_ACCOUNT: _(
            "That is not for a guest. Connect with an SSH key to have an account."
        ),
        Reason.NOT_AN_ADMIN: _("Only an admin can do that."),
        Reason.NOT_THE_ORGANISER: _("Only the organiser can do that."),
        Reason.NO_SUCH_PERSON: _("There is nobody of that name."),
        Reason.YOURSELF: _("That is your own account."),
        Reason.NOT_HERE: _("That person is not here. A slow game can wait for them."),
        Reason.BUSY: _("That person is in a game."),
        Reason.BLOCKED: _("One of you has blocked the other."),
        Reason.MUTED: _("An admin has muted you."),
        Reason.BAD_NAME: _("A name has 1 to 20 characters, no #, and is not a computer's."),
        Reason.NAME_TAKEN: _("That name, or one that looks like it, is taken."),
        Reason.NAME_FIXED: _("An admin has set your name, so only an admin can change it."),
        Reason.BAD_LINK_CODE: _("That link code is wrong, used or out of date."),
        Reason.ACCOUNT_IN_PLAY: _(
            "This key's account has a table or a tournament. Finish that first."
        ),
        Reason.NO_SUCH_KEY: _("Your account has no such key."),
        Reason.KEY_IN_USE: _("You are using that key. Remove it from another one."),
        Reason.NO_SUCH_CHALLENGE: _("That challenge is no longer open."),
        Reason.LIMIT_REACHED: _("The server allows no more of these."),
        Reason.NO_SUCH_TOURNAMENT: _("No tournament has that code."),
        Reason.BAD_TOURNAMENT_TERMS: _(
            "A tournament is played between people, on a clock such as 5+3."
        ),
        Reason.BAD_START: _("The start must lie within the next year."),
        Reason.TOURNAMENT_BEGUN: _("The tournament has already begun."),
        Reason.TOURNAMENT_OVER: _("The tournament is over."),
        Reason.TOO_FEW_PLAYERS: _("A tournament needs two players."),
        Reason.NOT_ENTERED: _("You are not in that tournament."),
        Reason.NO_SUCH_PAIRING: _("That player has no game in that round."),
        Reason.NOT_SAVED: _("That is done, but the server could not store it yet."),
    }[reason]

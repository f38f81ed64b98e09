"""Words for what went wrong."""

from pathlib import Path

from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE, Point
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import (
    MAX_MINUTES,
    MAX_NAME_LENGTH,
    MAX_SECONDS,
    MAX_WINS,
    Setup,
    SetupErrorKind,
)
from gomoku_tui.i18n.club_refusals import club_refusal_text
from gomoku_tui.i18n.game import paused_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import barred_square_side, opening_name
from gomoku_tui.storage.problems import ProblemKind, Salvaged, StorageProblem


def refusal_text(refusal: Refusal, setup: Setup | None = None, size: int = MAX_SIZE) -> str:
    text = {
        Reason.OCCUPIED: _("{point} is occupied. Choose another point."),
        Reason.OFF_THE_BOARD: _("That is off the board: use a1 to {corner}, or 1 to {size}."),
        Reason.OVERLINE: _("{point} is forbidden to Black: overline."),
        Reason.DOUBLE_FOUR: _("{point} is forbidden to Black: double four."),
        Reason.DOUBLE_THREE: _("{point} is forbidden to Black: double three."),
        Reason.NOT_THE_CENTRE: _("The first stone goes at the centre."),
        Reason.TOO_CLOSE: _("This stone goes outside the central {side}x{side}."),
        Reason.TOO_FAR: _("This stone goes inside the square that is not shaded."),
        Reason.NO_PASSING: _("Only Renju allows passing."),
        Reason.NO_PASSING_YET: _("Passing is allowed only after the opening."),
        Reason.CHOICE_DUE: _("A colour must be chosen first."),
        Reason.NUMBER_DUE: _("The number of fifth moves must be said first."),
        Reason.PROPOSALS_DUE: _("Fifth moves must be proposed first."),
        Reason.PICK_DUE: _("One of the proposed fifth moves must be picked first."),
        Reason.STONE_DUE: _("A stone must be placed now."),
        Reason.BAD_NUMBER: _("The rule does not allow that many fifth moves."),
        Reason.WRONG_COUNT: _("That is not the number of fifth moves that is due."),
        Reason.SAME_SHAPE: _("{point} gives the same shape as {twin}. Propose another point."),
        Reason.NOT_PROPOSED: _("{point} was not proposed. Pick a marked point."),
        Reason.NO_SUCH_CHOICE: _("There is no such choice now."),
        Reason.NOT_YOUR_TURN: _("It is not your turn."),
        Reason.WATCHING: _("You are only watching."),
        Reason.STALE: _("Too late: the game has moved on."),
        Reason.NOTHING_TO_UNDO: _("There is no move to take back."),
        Reason.NOTHING_TO_REDO: _("There is no move to redo."),
        Reason.COLOURS_SETTLED: _("A colour choice cannot be taken back."),
        Reason.OFFER_PENDING: _("A request is already waiting for its answer."),
        Reason.ROUND_OVER: _("The round is over."),
        Reason.ROUND_NOT_OVER: _("The round is not over."),
        Reason.MATCH_OVER: _("The match is over."),
        Reason.PAUSED: paused_text(setup),
        Reason.NO_CLOCK: _("This match has no clock to pause."),
        Reason.UNASSISTED: _("This match was set up without undo or hints."),
        Reason.TAKEN_OVER: _("This match was continued or deleted in another window."),
        Reason.NOT_AGAINST_A_PERSON: _("That is not allowed against a person online."),
        Reason.ASKED_TOO_OFTEN: _("You can ask once a move, and three times a round in vain."),
        Reason.NOT_STARTED: _("The game begins when the second player comes."),
        Reason.NOT_AWAY: _("You can claim the match once your opponent has been away for 60 s."),
        Reason.NO_SUCH_TABLE: _("No table has that code. It may have been closed."),
        Reason.TABLE_FULL: _("Both seats are taken."),
        Reason.ALREADY_SEATED: _("You are in a match at another table. Leave that first."),
        Reason.NOT_SEATED: _("You are not at a table."),
        Reason.TOO_MANY_TABLES: _("The server has no free table. Try again later."),
        Reason.TOO_FAST: _("Too fast. Wait a moment."),
        Reason.BAD_REQUEST: _("The server did not accept that."),
        Reason.MISSING_FEATURE: _("That table needs a newer gomoku-tui, here or on the server."),
        Reason.SERVER_ERROR: _("Something went wrong on the server, and it has logged the error."),
        Reason.OFFLINE: _("Not connected to the server."),
    }.get(refusal.reason) or club_refusal_text(refusal.reason)
    side = 0
    if setup:
        size = setup.size
        side = barred_square_side(setup.opening)
    twin = refusal.stones[0] if refusal.stones else ""
    corner = Point(size - 1, size - 1)
    return text.format(point=refusal.point, twin=twin, corner=corner, size=size, side=side)


def setup_error_text(kind: SetupErrorKind, opening: Opening) -> str:
    return {
        SetupErrorKind.NAMES: _("Give two different names of up to {length} characters."),
        SetupErrorKind.SIZE: _("The board size must be from {smallest} to {largest}."),
        SetupErrorKind.WINS: _("The wins needed must be from 1 to {wins}."),
        SetupErrorKind.CLOCK: _(
            "Write the clock as minutes+seconds, such as 5+3, up to {minutes} minutes."
        ),
        SetupErrorKind.MOVE_TIME: _("The seconds per move must be from 1 to {seconds}."),
        SetupErrorKind.BOARD_TOO_SMALL: _(
            "The board is too small for {opening}: leaving the central {side}x{side} "
            "takes a size of {needed} to {largest}."
        ),
        SetupErrorKind.ONLY_FOR_RENJU: _("The {opening} opening is for Renju on 15x15."),
        SetupErrorKind.NO_SUCH_OPENING: _(
            "Give an opening's code, D1 to D13 or I1 to I13, or its name, such as Kagetsu."
        ),
        SetupErrorKind.NAMED_OPENING: _(
            "A named opening needs 15x15, and does not go with Pro or Long Pro."
        ),
        SetupErrorKind.NEEDS_A_CLOCK: _("A rated game needs a clock."),
        SetupErrorKind.NEEDS_TWO_PEOPLE: _("The computer plays no rated or slow game."),
    }[kind].format(
        length=MAX_NAME_LENGTH,
        smallest=MIN_SIZE,
        largest=MAX_SIZE,
        wins=MAX_WINS,
        minutes=MAX_MINUTES,
        seconds=MAX_SECONDS,
        opening=opening_name(opening),
        side=barred_square_side(opening),
        needed=opening.min_size,
    )


def no_such_program(command: str) -> str:
    return _("No such program can be run: {command}").format(command=command)


def storage_problem_text(problem: StorageProblem) -> str:
    if problem.salvaged:
        return _salvaged_text(problem.salvaged, problem.path)
    return {
        ProblemKind.SETTINGS_BROKEN: _(
            "The settings in {path} cannot be read ({detail}). Using the defaults; "
            "the file is left as it is."
        ),
        ProblemKind.SETTINGS_UNSAVED: _("The settings cannot be saved to {path} ({detail})."),
        ProblemKind.DATABASE_FAILED: _("Games cannot be saved to {path} ({detail})."),
        ProblemKind.DATABASE_MOVED: _(
            "The saved games were damaged, and could not be carried into a new file ({detail}). "
            "The old one is now {path}."
        ),
        ProblemKind.DATABASE_TOO_NEW: _(
            "{path} is from a newer version of gomoku-tui and is left untouched. "
            "Upgrade to read it and to save games."
        ),
        ProblemKind.DISK_STALLED: _("{path} is locked, or its disk is not answering."),
        ProblemKind.MATCH_TAKEN_OVER: _("Another window has continued or deleted this match."),
        ProblemKind.SERVER_FAILED: _("The server cannot save this match. Play goes on."),
        ProblemKind.MATCH_UNREADABLE: _(
            "This match cannot be opened ({detail}). History lists the others, and can delete it."
        ),
    }[problem.kind].format(path=problem.path, detail=problem.detail)


def _salvaged_text(salvaged: Salvaged, path: Path) -> str:
    text = _(
        "The saved games were damaged, and no match could be read. The old file is now {path}."
    )
    if salvaged.found:
        text = _(
            "The saved games were damaged. Matches carried into a new file: "
            "{kept} of at least {found}. The old file is now {path}."
        )
    return text.format(kept=salvaged.kept, found=salvaged.found, path=path)


def dumb_terminal_text() -> str:
    return _("TERM is dumb, so this terminal cannot move its cursor. Use another, or set TERM.")

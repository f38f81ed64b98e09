"""Words for game files."""

from itertools import pairwise

from gomoku_tui.core.text import clean_text
from gomoku_tui.formats.errors import (
    MAX_BYTES,
    MAX_MAIN_LINE,
    MAX_NESTING,
    MAX_NODES,
    MEGABYTE,
    FormatError,
    FormatErrorKind,
)
from gomoku_tui.formats.losses import Loss
from gomoku_tui.formats.tree import Game
from gomoku_tui.i18n.game import end_text, move_count
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.history import Entry


def format_error_text(error: FormatError, source: str, game: int = 0) -> str:
    """`game` counts from 1 in a collection, and is 0 for a file of one game."""
    places = [source, error.member] if error.member else [source]
    if game and not error.member:
        places.append(_("game {number}").format(number=game))
    if error.line:
        places.append(_("line {number}").format(number=error.line))
    if error.byte:
        places.append(_("byte {number}").format(number=error.byte))
    place = ", ".join(places)
    return clean_text(f"{place}: {_cause_text(error)}")


def _cause_text(error: FormatError) -> str:
    templates = {
        FormatErrorKind.UNKNOWN_FORMAT: _(
            "this is no game file that can be read, such as SGF, PSQ, RenLib, RIF or moves as h8i9."
        ),
        FormatErrorKind.NOT_TEXT: _(
            "this is no game file, or its encoding must be named by --encoding or the settings."
        ),
        FormatErrorKind.BAD_ARCHIVE: _("the archive is damaged ({text})."),
        FormatErrorKind.OTHER_ARCHIVE: _("this {text} archive cannot be opened. Unpack it first."),
        FormatErrorKind.EMPTY: _("there is no game in it."),
        FormatErrorKind.TOO_LARGE: _(
            "too large: the limits are {megabytes} MB, {nodes:,} moves a game "
            "and {line:,} in its main line."
        ),
        FormatErrorKind.TOO_DEEP: _("it is nested more than {nesting:,} deep."),
        FormatErrorKind.CUT_SHORT: _("it ends in the middle of a game."),
        FormatErrorKind.UNEXPECTED: _('cannot be read at "{text}".'),
        FormatErrorKind.BAD_SIZE: _('the board must be a square of 5 to 26 lines, not "{text}".'),
        FormatErrorKind.BAD_MOVE: _('"{text}" is not a move.'),
        FormatErrorKind.OFF_THE_BOARD: _('"{text}" is off the board.'),
        FormatErrorKind.OCCUPIED: _("{text} is played twice."),
        FormatErrorKind.BAD_XML: _("the XML is broken ({text}), and nothing after it is read."),
        FormatErrorKind.ENTITIES: _("it declares XML entities, which are not read."),
    }
    return templates[error.kind].format(
        text=clean_text(error.text),
        megabytes=MAX_BYTES // MEGABYTE,
        nodes=MAX_NODES,
        line=MAX_MAIN_LINE,
        nesting=MAX_NESTING,
    )


def losses_text(losses: set[Loss]) -> str:
    if not losses:
        return ""
    names = {
        Loss.OTHER_GAMES: _("all games but the first"),
        Loss.VARIATIONS: _("variations"),
        Loss.COMMENTS: _("comments and labels"),
        Loss.SET_UP: _("set-up stones and who starts"),
        Loss.AFTER_A_PASS: _("the moves from the first pass on"),
        Loss.MARKUP_ON_STONES: _("labels and marks on stones"),
        Loss.OUTSIDE_15X15: _("lines that leave 15x15"),
        Loss.AFTER_SET_UP: _("set-up stones and the moves after them"),
        Loss.SIZE: _("the board size"),
        Loss.DETAILS: _("details such as the rule and result"),
    }
    things = ", ".join(name for loss, name in names.items() if loss in losses)
    return _("Left out: {things}. SGF keeps everything.").format(things=things)


def assumptions(game: Game) -> list[str]:
    """What was assumed in reading the game."""
    texts = []
    colours = [node.colour for node in game.root.main_line() if node.move]
    if any(first is second for first, second in pairwise(colours)):
        texts.append(_("One colour moves twice in a row, so the other is taken to have passed."))
    if game.size_is_guessed:
        template = _("The moves do not fit 15x15, so the board is taken as {size}x{size}.")
        texts.append(template.format(size=game.size))
    if game.guessed_encoding:
        template = _("Its encoding was taken to be {name}. Use --encoding or the settings if not.")
        texts.append(template.format(name=game.guessed_encoding))
    return texts


def player_names(game: Game) -> tuple[str, str]:
    black = clean_text(game.black or "")
    white = clean_text(game.white or "")
    return black or _("Black"), white or _("White")


def stored_names(names: tuple[str, str]) -> tuple[str, str]:
    """A game without names that was imported in English has its colours stored as names."""
    return (_("Black"), _("White")) if names == ("Black", "White") else names


def result_text(game: Game) -> str:
    if not game.result:
        return ""
    if game.result == "draw":
        return _("Draw")
    black, white = player_names(game)
    winner = black if game.result == "black" else white
    return _("{name} wins").format(name=winner)


def game_summary(game: Game) -> str:
    parts = [" – ".join(player_names(game)), move_count(len(game.moves()))]
    if game.result:
        parts.append(result_text(game))
    return " · ".join(parts)


def entry_ending(entry: Entry) -> str:
    """How a stored match ended, if not by its score."""
    if not entry.end:
        return ""
    loser = 0 if entry.winner == 1 else 1
    return end_text(entry.end, stored_names(entry.names)[loser])

"""`gomoku import` and `gomoku convert`."""

import sys
from argparse import Namespace
from itertools import chain, islice
from typing import Final

from gomoku_tui.cli.common import User, fail, print_error
from gomoku_tui.cli.source import Source
from gomoku_tui.formats.writing import Format, Loss, write_games
from gomoku_tui.i18n.files import losses_text
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import error_cause
from gomoku_tui.study.records import as_import

_BATCH: Final = 500  # Games to a transaction.


def run_import(options: Namespace, user: User) -> None:
    read = added = has_errors = 0
    for name in options.files:
        games = (source := Source(name, options)).games()
        while batch := [
            as_import(game, (_("Black"), _("White"))) for game in islice(games, _BATCH)
        ]:
            read, added = read + len(batch), added + user.history.add_imports(batch)
        has_errors += source.has_errors
    print(
        _("Added to the history: {added}. Already there: {known}.").format(
            added=added, known=read - added
        )
    )
    if has_errors:
        sys.exit(1)


def run_convert(options: Namespace, _user: User) -> None:
    source, losses = Source(options.file, options), set[Loss]()
    pieces = write_games(source.games(), Format(options.to), losses)
    pieces = chain([next(pieces, None) or sys.exit(1)], pieces)
    if options.output and str(options.output) != "-":
        try:
            Files().write(options.output, pieces, overwrite=options.force)
        except FileExistsError:
            fail(_("{path} exists. Add --force to replace it.").format(path=options.output))
        except OSError as error:
            fail(f"{options.output}: {error_cause(error)}")
    else:
        sys.stdout.buffer.writelines(piece.encode(errors="replace") for piece in pieces)
        sys.stdout.flush()
    if losses:
        print_error(losses_text(losses))
    if source.has_errors:
        sys.exit(1)

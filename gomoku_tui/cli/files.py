"""`gomoku import` and `gomoku convert`."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Final

from gomoku_tui.cli.common import User, fail, print_error
from gomoku_tui.cli.source import Source
from gomoku_tui.formats.writing import Format, Loss, write_games
from gomoku_tui.i18n.files import losses_text
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import error_cause
from gomoku_tui.study.records import as_import

_GAMES_PER_TRANSACTION: Final = 500


def run_import(options: Namespace, user: User) -> None:
    default_names = (_("Black"), _("White"))
    read_count = 0
    added_count = 0
    has_errors = False
    for name in options.files:
        source = Source(name, options)
        imports = (as_import(game, default_names) for game in source.games())
        while batch := list(islice(imports, _GAMES_PER_TRANSACTION)):
            read_count += len(batch)
            added_count += user.history.add_imports(batch)
        if source.has_errors:
            has_errors = True
    template = _("Added to the history: {added}. Already there: {known}.")
    print(template.format(added=added_count, known=read_count - added_count))
    if has_errors:
        sys.exit(1)


def run_convert(options: Namespace, _user: User) -> None:
    source = Source(options.file, options)
    losses: set[Loss] = set()
    pieces = write_games(source.games(), Format(options.to), losses)
    first_piece = next(pieces, None)
    if not first_piece:  # No game could be read, so no file is made or replaced.
        sys.exit(1)
    pieces = chain([first_piece], pieces)
    if options.output and str(options.output) != "-":
        _write_file(options.output, pieces, overwrite=options.force)
    else:
        sys.stdout.buffer.writelines(piece.encode(errors="replace") for piece in pieces)
        sys.stdout.flush()
    if losses:
        print_error(losses_text(losses))
    if source.has_errors:
        sys.exit(1)


def _write_file(path: Path, pieces: Iterable[str], *, overwrite: bool) -> None:
    try:
        Files().write(path, pieces, overwrite=overwrite)
    except FileExistsError:
        fail(_("{path} exists. Add --force to replace it.").format(path=path))
    except OSError as error:
        fail(f"{path}: {error_cause(error)}")

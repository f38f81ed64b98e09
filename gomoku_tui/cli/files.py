"""`gomoku import`."""

import sys
from argparse import Namespace
from itertools import islice
from typing import Final

from gomoku_tui.cli.common import User
from gomoku_tui.cli.source import Source
from gomoku_tui.i18n.language import _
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

"""`gomoku review`."""

import os
import re
import sys
from argparse import Namespace
from typing import Final

from gomoku_tui.cli.common import User
from gomoku_tui.cli.launch import launch, open_local_games
from gomoku_tui.cli.source import Source
from gomoku_tui.formats.pos import begins_with_a_move
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.routes import GameFile

_SUFFIX: Final = re.compile(r"\.[A-Za-z]{3}$")


def run_review(options: Namespace, user: User) -> None:
    source = _source(" ".join(options.source), options)
    games = source.lazy_games
    if len(games) == 1:  # It is read here, so that a fault in it is reported before the app opens.
        game = next(source.games(), None)
        if not game:
            sys.exit(1)
        games = [lambda: game]
    launch(options, user, open_local_games(user), GameFile(games, source.name))


def _source(text: str, options: Namespace) -> Source:
    names_a_file = os.path.lexists(text) or _SUFFIX.search(text)
    if begins_with_a_move(text) and not names_a_file:
        return Source(_("The moves"), options, os.fsencode(text))
    return Source(text, options)

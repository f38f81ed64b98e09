"""`gomoku review`."""

import sys
from argparse import Namespace

from gomoku_tui.cli.common import User
from gomoku_tui.cli.launch import launch, open_local_games
from gomoku_tui.cli.source import file_or_moves, read_options
from gomoku_tui.ui.routes import GameFile, Menu


def run(options: Namespace, user: User) -> None:
    route = _game_file(options, user) if options.source else Menu.REVIEW
    launch(options, user, open_local_games(user), route)


def _game_file(options: Namespace, user: User) -> GameFile:
    source = file_or_moves(options.source, read_options(options, user))
    games = list(source.lazy_games())
    if len(games) == 1:  # It is read here, so that a fault in it is reported before the app opens.
        game = next(source.games(iter(games)), None)
        if not game:
            sys.exit(1)
        games = [lambda: game]
    if not games:
        sys.exit(1)
    return GameFile(games, source.name, source.path)

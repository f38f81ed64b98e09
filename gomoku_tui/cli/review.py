"""`gomoku review` and `gomoku puzzles`."""

import os
import re
import sys
from argparse import Namespace
from typing import TYPE_CHECKING, Final

from gomoku_tui.cli.common import User
from gomoku_tui.cli.launch import launch, open_local_games
from gomoku_tui.cli.source import Source
from gomoku_tui.formats.pos import begins_with_a_move
from gomoku_tui.i18n.language import _
from gomoku_tui.study.records import GameSet

if TYPE_CHECKING:
    from gomoku_tui.ui.app import FirstScreen
    from gomoku_tui.ui.services import NetworkAccess

_SUFFIX: Final = re.compile(r"\.[A-Za-z]{3}$")


def run_review(options: Namespace, user: User) -> None:
    text = " ".join(options.source)
    is_moves = begins_with_a_move(text) and not (os.path.lexists(text) or _SUFFIX.search(text))
    source = (
        Source(_("The moves"), options, os.fsencode(text)) if is_moves else Source(text, options)
    )
    only = None if source.lazy_games[1:] else next(source.games(), None) or sys.exit(1)

    async def arrive(_network: "NetworkAccess") -> "FirstScreen":
        from gomoku_tui.ui.study.game_picker import GamePicker
        from gomoku_tui.ui.study.review import ReviewScreen

        if only:
            return lambda services: ReviewScreen(services, GameSet([only]))
        return lambda services: GamePicker(
            source.lazy_games, source.name, lambda game: ReviewScreen(services, GameSet([game]))
        )

    launch(options, user, open_local_games(user), arrive)


def run_puzzles(options: Namespace, user: User) -> None:
    async def arrive(_network: "NetworkAccess") -> "FirstScreen":
        from gomoku_tui.ui.learn.puzzle_screen import PuzzleScreen

        return PuzzleScreen

    launch(options, user, open_local_games(user), arrive)

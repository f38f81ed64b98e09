"""The games of a file or of standard input. A bad game is reported, and the rest go on."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gomoku_tui.cli.common import print_error
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.errors import FormatError, read_limited
from gomoku_tui.formats.reading import read_games
from gomoku_tui.formats.tree import Game, LazyGame
from gomoku_tui.i18n.files import assumptions, format_error_text
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import error_cause


class Source:
    def __init__(self, name: str, options: Namespace, data: bytes | None = None) -> None:
        self.name = _("Standard input") if name == "-" else name
        self.lazy_games: list[LazyGame] = []
        self.has_errors = True
        self._rule = Rule(options.rule) if options.rule else None
        try:
            if data is None:
                data = read_limited(sys.stdin.buffer) if name == "-" else Files().read(Path(name))
            found = read_games(data, Path(name).name, options.size)
            self.lazy_games, self.has_errors = (
                [partial(self._ruled, entry) for entry in found],
                False,
            )
        except OSError as error:
            print_error(f"{name}: {error_cause(error)}")
        except FormatError as error:
            print_error(format_error_text(error, self.name))

    def games(self) -> Iterator[Game]:
        for number, entry in enumerate(self.lazy_games, 1):
            try:
                game = entry()
            except FormatError as error:
                self.has_errors = True
                print_error(
                    format_error_text(error, self.name, number if len(self.lazy_games) > 1 else 0)
                )
                continue
            for doubt in assumptions(game):
                print_error(f"{self.name}: {doubt}")
            yield game

    def _ruled(self, entry: LazyGame) -> Game:
        game = entry()
        game.rule = game.rule or self._rule
        return game

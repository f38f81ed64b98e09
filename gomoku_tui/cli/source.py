"""The games of a file or of standard input. A bad game is reported, and the rest go on."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Final

from gomoku_tui.cli.common import print_error
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.errors import FormatError, read_limited
from gomoku_tui.formats.pos import begins_with_a_move
from gomoku_tui.formats.reading import read_games
from gomoku_tui.formats.tree import Game, LazyGame, with_default_rule
from gomoku_tui.i18n.files import assumptions, format_error_text
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import error_cause

_SUFFIX: Final = re.compile(r"\.[A-Za-z]{3}$")


class Source:
    """`name` is a path, or `-` for standard input. With `data`, it only appears in messages."""

    def __init__(self, name: str, options: Namespace, data: bytes | None = None) -> None:
        self.name = _("Standard input") if name == "-" else name
        self.path = Path(name).absolute() if data is None and name != "-" else None
        self.lazy_games: list[LazyGame] = []
        self.has_errors = False
        rule = Rule(options.rule) if options.rule else None
        try:
            if data is None:
                data = _read_bytes(name)
            lazy_games = read_games(data, Path(name).name, options.size)
        except OSError as error:
            self._report_error(f"{name}: {error_cause(error)}")
        except FormatError as error:
            self._report_error(format_error_text(error, self.name))
        else:
            self.lazy_games = [partial(with_default_rule, game, rule) for game in lazy_games]

    def games(self) -> Iterator[Game]:
        is_collection = len(self.lazy_games) > 1
        for number, lazy_game in enumerate(self.lazy_games, 1):
            try:
                game = lazy_game()
            except FormatError as error:
                shown_number = number if is_collection else 0
                self._report_error(format_error_text(error, self.name, shown_number))
                continue
            for assumption in assumptions(game):
                print_error(f"{self.name}: {assumption}")
            yield game

    def _report_error(self, message: str) -> None:
        self.has_errors = True
        print_error(message)


def _read_bytes(name: str) -> bytes:
    if name == "-":
        return read_limited(sys.stdin.buffer)
    return Files().read(Path(name))


def file_or_moves(words: list[str], options: Namespace) -> Source:
    text = " ".join(words)
    names_a_file = os.path.lexists(text) or _SUFFIX.search(text)
    if begins_with_a_move(text) and not names_a_file:
        return Source(_("The moves"), options, os.fsencode(text))
    return Source(text, options)

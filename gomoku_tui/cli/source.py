"""The games of a file or of standard input. A bad game is reported, and the rest go on."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Final

from gomoku_tui.cli.common import USAGE_ERROR, User, fail, print_error
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.errors import FormatError, read_limited
from gomoku_tui.formats.reading import NO_GAME_FILE, ReadOptions, is_game_text, iter_games
from gomoku_tui.formats.tree import Game, LazyGame
from gomoku_tui.i18n.files import assumptions, format_error_text
from gomoku_tui.i18n.language import _, current_language
from gomoku_tui.i18n.problems import storage_problem_text
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import error_cause
from gomoku_tui.study.tree_cursor import TreeCursor

_SUFFIX: Final = re.compile(r"\.[A-Za-z]{2,3}$")


class Source:
    """`name` is a path, or `-` for standard input. With `text`, it only appears in messages."""

    def __init__(self, name: str, options: ReadOptions, text: str | None = None) -> None:
        self.name = _("Standard input") if name == "-" else name
        self.path = Path(name).absolute() if text is None and name != "-" else None
        self.has_errors = False
        self.may_be_no_game_file = False  # Then a file of another kind is passed over in silence.
        self.is_no_game_file = False
        self._options = options
        self._text = text
        self._told: set[str] = set()

    def lazy_games(self) -> Iterator[LazyGame]:
        """It reads the file, so call it only once."""
        file_name = self.path.name if self.path else ""
        try:
            yield from iter_games(self._read(), file_name, self._options)
        except OSError as error:
            self.report(f"{self.name}: {error_cause(error)}")
        except FormatError as error:
            self.is_no_game_file = error.kind in NO_GAME_FILE
            if not (self.is_no_game_file and self.may_be_no_game_file):
                self.report(format_error_text(error, self.name))

    def games(self, lazy_games: Iterator[LazyGame] | None = None) -> Iterator[Game]:
        lazy_games = lazy_games or self.lazy_games()
        first_two = list(islice(lazy_games, 2))
        is_collection = len(first_two) > 1
        for number, lazy_game in enumerate(chain(first_two, lazy_games), 1):
            try:
                game = lazy_game()
            except FormatError as error:
                self.report(format_error_text(error, self.name, number if is_collection else 0))
                continue
            for assumption in assumptions(game):
                if assumption not in self._told:
                    self._told.add(assumption)
                    print_error(f"{self.name}: {assumption}")
            yield game

    def final_position(self) -> Position:
        """Of the first game. It ends the program if none can be read."""
        games = self.games()
        game = next(games, None)
        if not game:
            sys.exit(1)
        if next(games, None):
            print_error(_("Only the first game is used."))
        cursor = TreeCursor(game)
        cursor.step_to_end()
        return cursor.position

    def report(self, message: str) -> None:
        self.has_errors = True
        print_error(message)

    def _read(self) -> bytes | str:
        if self._text is not None:
            return self._text
        return Files().read(self.path) if self.path else read_limited(sys.stdin.buffer)


def read_options(options: Namespace, user: User) -> ReadOptions:
    if user.settings.problem:  # They may name the encoding.
        print_error(storage_problem_text(user.settings.problem))
    encodings = user.settings.current.encodings(current_language(), options.encoding)
    return ReadOptions(Rule(options.rule) if options.rule else None, options.size, encodings)


def file_or_moves(words: list[str], options: ReadOptions) -> Source:
    """In place of a file's name may stand its text, such as moves or a link."""
    if len(words) > 1 and all(map(os.path.isfile, words)):
        fail(_("Give one file at a time."), USAGE_ERROR)
    text = " ".join(words)
    names_a_file = os.path.lexists(text) or _SUFFIX.search(text)
    if is_game_text(text) and not names_a_file:
        return Source(_("The moves"), options, text)
    return Source(text, options)

"""The games of a file or of standard input. A bad game is reported, and the rest go on."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gomoku_tui.cli.common import complain
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.errors import FormatError, contents
from gomoku_tui.formats.reading import entries
from gomoku_tui.formats.tree import Entry, Game
from gomoku_tui.i18n.files import assumptions, format_error_text
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import error_cause


class Source:
    def __init__(self, name: str, options: Namespace, data: bytes | None = None) -> None:
        self.name = _("Standard input") if name == "-" else name
        self.entries: list[Entry] = []
        self.has_errors = True
        self._rule = Rule(options.rule) if options.rule else None
        try:
            if data is None:
                data = contents(sys.stdin.buffer) if name == "-" else Files().read(Path(name))
            found = entries(data, Path(name).name, options.size)
            self.entries, self.has_errors = [partial(self._ruled, entry) for entry in found], False
        except OSError as error:
            complain(f"{name}: {error_cause(error)}")
        except FormatError as error:
            complain(format_error_text(error, self.name))

    def games(self) -> Iterator[Game]:
        for number, entry in enumerate(self.entries, 1):
            try:
                game = entry()
            except FormatError as error:
                self.has_errors = True
                complain(
                    format_error_text(error, self.name, number if len(self.entries) > 1 else 0)
                )
                continue
            for doubt in assumptions(game):
                complain(f"{self.name}: {doubt}")
            yield game

    def _ruled(self, entry: Entry) -> Game:
        game = entry()
        game.rule = game.rule or self._rule
        return game

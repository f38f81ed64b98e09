"""`gomoku import`."""

import gc
import os
import sys
from argparse import Namespace
from collections import Counter, deque
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Final

from gomoku_tui.cli.common import User, print_error, print_text
from gomoku_tui.cli.progress import FEWEST_WITH_A_BAR, index_games, progress_bar
from gomoku_tui.cli.source import Source, file_or_moves, read_options
from gomoku_tui.core.text import clean_text
from gomoku_tui.formats.reading import ReadOptions
from gomoku_tui.formats.tree import LazyGame
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.storage.history import History
from gomoku_tui.storage.imports import Import, ImportResult
from gomoku_tui.study.importing import as_import, fits_the_history

_GAMES_PER_TRANSACTION: Final = 500
_OBJECTS_BETWEEN_COLLECTIONS: Final = 200_000  # A batch has many, and none of them is garbage.


def run(options: Namespace, user: User) -> None:
    """Each batch is committed, so after an interruption the same command adds the rest."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    reading = read_options(options, user)
    sources = [source for name in options.files for source in _sources(name, reading)]
    counts: Counter[ImportResult] = Counter()
    try:
        with closing(_imports(sources)) as imports:  # Closing it ends its bar.
            _add(user.history, imports, counts)
        index_games(user.history.explorer)
    except KeyboardInterrupt:
        print_error(_("Interrupted. The same command adds the rest."))
        raise
    finally:
        _print_counts(counts, sources)
    if any(source.has_errors for source in sources):
        sys.exit(1)


def _sources(name: str, options: ReadOptions) -> Iterator[Source]:
    """A folder gives each file in it and below it that is not hidden."""
    if not os.path.isdir(name):  # noqa: PTH112 (`Path` raises on a link as long as a game.)
        yield file_or_moves([name], options)
        return
    unreadable: list[OSError] = []
    for folder, folders, files in os.walk(name, onerror=unreadable.append):
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        for path in sorted(Path(folder, each) for each in files if not each.startswith(".")):
            if path.is_file():
                source = Source(str(path), options)
                source.may_be_no_game_file = True
                yield source
    for error in unreadable:
        yield Source(error.filename, options)  # Reading it reports the error.


def _imports(sources: list[Source]) -> Generator[Import, None, None]:
    """The bar counts the files or, if there are few, each file's games."""
    default_names = (_("Black"), _("White"))
    with progress_bar(_("Importing"), len(sources)) as advance:
        for source in sources:
            lazy_games = source.lazy_games()
            if len(sources) < FEWEST_WITH_A_BAR:
                lazy_games = _with_bar(lazy_games, source.name)
            for game in source.games(lazy_games):
                if fits_the_history(game):
                    yield as_import(game, default_names)
                else:
                    text = _("too large for the history. Open it with gomoku review.")
                    source.report(f"{source.name}: {text}")
            advance(1)


def _with_bar(lazy_games: Iterator[LazyGame], name: str) -> Iterator[LazyGame]:
    waiting = deque(lazy_games)
    with progress_bar(clean_text(Path(name).name), len(waiting)) as advance:
        while waiting:
            yield waiting.popleft()
            advance(1)


def _add(history: History, imports: Iterator[Import], counts: Counter[ImportResult]) -> None:
    while batch := list(islice(imports, _GAMES_PER_TRANSACTION)):
        counts.update(history.add_imports(batch))


def _print_counts(counts: Counter[ImportResult], sources: list[Source]) -> None:
    template = _("Added to the history: {added}. Already there: {known}.")
    parts = [template.format(added=counts[ImportResult.ADDED], known=counts[ImportResult.KNOWN])]
    if counts[ImportResult.CORRECTED]:
        parts.append(_("Corrected: {count}.").format(count=counts[ImportResult.CORRECTED]))
    skipped = sum(each.is_no_game_file and each.may_be_no_game_file for each in sources)
    if skipped:
        parts.append(_("Files that hold no games: {count}.").format(count=skipped))
    print_text(sentences(*parts))

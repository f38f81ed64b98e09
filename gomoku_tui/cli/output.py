"""Where a command's file goes: to `--output`, or to standard output."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from gomoku_tui.cli.common import fail
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.files import Files, is_taken
from gomoku_tui.storage.problems import error_cause

OUTPUT_FORMATS: Final = ("sgf", "psq", "pos", "json", "lib", "svg", "png", "text")


def write_output(options: Namespace, pieces: Iterable[bytes], *, is_binary: bool = False) -> None:
    path = options.output
    if not path or str(path) == "-":
        if is_binary and sys.stdout.isatty():
            fail(_("This format is not text. Add -o FILE."))
        sys.stdout.flush()
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.flush()
        return
    with _reporting_errors(path):
        Files().write(path, pieces, overwrite=options.force)


def check_output(options: Namespace) -> None:
    """Fails before a long search, if `write_output` would refuse the name after it."""
    path = options.output
    if path and str(path) != "-":
        with _reporting_errors(path):
            if is_taken(path) and path.is_file() and not options.force:
                raise FileExistsError(path)


@contextmanager
def _reporting_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        fail(_("{path} exists. Add --force to replace it.").format(path=path))
    except OSError as error:
        fail(f"{path}: {error_cause(error)}")

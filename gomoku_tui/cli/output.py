"""Where a command's file goes: to `--output`, or to standard output."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Final, NoReturn

from gomoku_tui.cli.common import fail
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.files import Files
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
    try:
        Files().write(path, pieces, overwrite=options.force)
    except FileExistsError:
        fail_because_it_exists(path)
    except OSError as error:
        fail(f"{path}: {error_cause(error)}")


def fail_because_it_exists(path: Path) -> NoReturn:
    fail(_("{path} exists. Add --force to replace it.").format(path=path))

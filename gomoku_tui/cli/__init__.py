"""The commands: the only place where the parts are wired together."""

import errno
import os
import sys
from argparse import SUPPRESS, Action
from collections.abc import Sequence
from contextlib import closing
from io import TextIOWrapper
from pathlib import Path
from typing import Final

from gomoku_tui.cli import completion, history, measure, network, play, study
from gomoku_tui.cli.common import Parser, User, add_language_option, fail, print_error
from gomoku_tui.cli.crash import report_crash
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.i18n.engine import engine_error_text
from gomoku_tui.i18n.language import _, locale_language, use_language
from gomoku_tui.i18n.problems import storage_problem_text
from gomoku_tui.storage import paths
from gomoku_tui.storage.database import open_database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.problems import StorageError, StorageProblem
from gomoku_tui.storage.settings import SettingsFile

_DISK_IS_FULL: Final = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _PrintVersion(Action):
    def __call__(self, *_arguments: object, **_options: object) -> None:
        from importlib.metadata import version  # Slow to import.

        print(f"gomoku {version('gomoku-tui')}")
        sys.exit(0)


def build_parser() -> Parser:
    parser = Parser(
        prog="gomoku",
        description=_("Five in a row in your terminal. Without a command, opens the home screen."),
        example="gomoku play --names Ann,Bob",
    )
    parser.add_argument(
        "--version", action=_PrintVersion, nargs=0, default=SUPPRESS, help=_("show the version")
    )
    play.add_home(parser)
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND")
    play.add_commands(commands)
    network.add_commands(commands)
    study.add_commands(commands)
    history.add_commands(commands)
    measure.add_commands(commands)
    completion.add_commands(commands, parser)
    return parser


def _print_problem(problem: StorageProblem) -> None:
    print_error(storage_problem_text(problem))


def _discard_output() -> None:
    """Or Python would fail again as it exits, on what is still buffered."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed, as by `>&-`.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 (It stays open.)
    if isinstance(sys.stdout, TextIOWrapper):  # A pipe's encoding may have no Chinese.
        sys.stdout.reconfigure(errors="backslashreplace")


def main(arguments: Sequence[str] | None = None) -> None:
    _prepare_streams()
    settings = SettingsFile(paths.settings_file())
    # The language comes first, because the help and the complaints about other flags are in it.
    early = Parser(add_help=False)
    add_language_option(early)
    language = getattr(early.parse_known_args(arguments)[0], "lang", settings.current.language)
    use_language(locale_language(os.environ) if language == "auto" else language)
    options = build_parser().parse_args(arguments)

    with closing(settings), open_database(paths.database_file(), _print_problem) as database:
        try:
            options.run(options, User(settings, History(database), language))
            sys.stdout.flush()
        except StorageError as error:
            fail(storage_problem_text(error.problem))
        except EngineError as error:
            fail(engine_error_text(error, _("The computer")))
        except BrokenPipeError:  # As in `gomoku history | head`.
            _discard_output()
        except KeyboardInterrupt:
            sys.exit(130)
        except Exception as error:
            if isinstance(error, OSError) and error.errno in _DISK_IS_FULL:
                _discard_output()
                fail(_("The output cannot be written ({detail}).").format(detail=error.strerror))
            report_crash(error)

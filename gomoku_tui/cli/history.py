"""`gomoku history`, and the flags of `backup` and `restore`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from gomoku_tui.cli.common import Commands, User, add_command, lazy_command, print_text
from gomoku_tui.core.text import clean_text
from gomoku_tui.i18n.files import entry_ending, stored_names
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import rule_name, score_line
from gomoku_tui.storage.history import Entry, History

_PAGE_SIZE: Final = 1000


def add_commands(commands: Commands) -> None:
    summary = _("list the stored matches, latest first")
    parser = add_command(commands, "history", summary, "gomoku history --json")
    parser.add_argument("--json", action="store_true", help=_("print a JSON list"))
    parser.set_defaults(run=_run)

    summary = _("save the games, settings and keys in one file")
    backup = add_command(commands, "backup", summary, "gomoku backup gomoku.zip")
    backup.add_file("file", metavar="FILE.zip", type=Path, help=_("the file to write"))
    backup.add_argument("--force", action="store_true", help=_("replace that file if it exists"))
    backup.set_defaults(run=lazy_command("backup", "run_backup"))

    summary = _("bring back what a backup holds")
    restore = add_command(commands, "restore", summary, "gomoku restore gomoku.zip")
    restore.add_file("file", metavar="FILE.zip", type=Path, help=_("made by gomoku backup"))
    text = _("replace the games, settings and keys that are here")
    restore.add_argument("--force", action="store_true", help=text)
    restore.set_defaults(run=lazy_command("backup", "run_restore"))


def _run(options: Namespace, user: User) -> None:
    entries = list(_all_entries(user.history))
    if options.json:
        print(json.dumps([_as_json(entry) for entry in entries], indent=2))
    elif entries:
        print_text("\n".join(_as_line(entry) for entry in entries))
    else:
        print_text(_("No matches yet."))


def _all_entries(history: History) -> Iterator[Entry]:
    page = history.entries(_PAGE_SIZE)
    while page:
        yield from page
        page = history.entries(_PAGE_SIZE, after=page[-1])


def _as_line(entry: Entry) -> str:
    from rich.cells import set_cell_size  # Imported here, so that other commands start sooner.

    state = _("Unfinished") if entry.resumable else _("Finished")
    columns = [
        f"{entry.date:%Y-%m-%d %H:%M}",
        set_cell_size(rule_name(entry.rule), 9),
        f"{entry.size:>2}x{entry.size:<2}",
        set_cell_size(state, 10),
        clean_text(score_line(stored_names(entry.names), entry.scores)),
        clean_text(entry_ending(entry)),
    ]
    return "  ".join(filter(None, columns))


def _as_json(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.id,
        "date": entry.date.isoformat(),
        "players": entry.names,
        "rule": entry.rule,
        "size": entry.size,
        "score": entry.scores,
        "draws": entry.draws,
        "finished": not entry.resumable,
        "winner": None if entry.winner is None else entry.names[entry.winner],
        "end": entry.end,
    }

"""A match's lines in a list."""

from datetime import datetime

from textual.content import Content

from gomoku_tui.i18n.club import result_line
from gomoku_tui.i18n.files import entry_ending, stored_names
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import rule_name, score_line
from gomoku_tui.storage.history import Entry


def row_text(entry: Entry, *, with_zone: bool = False, on_server: bool = False) -> Content:
    """A server's single games have a result, such as 1-0, in place of points."""
    time = f"{entry.date:%Y-%m-%d %H:%M}"
    if with_zone:
        time += f" {zone_name(entry.date)}"
    details = [time, rule_name(entry.rule)]
    if entry.resumable:
        details.append(_("Unfinished"))
    names = stored_names(entry.names)
    score = result_line(names, entry) if on_server else score_line(names, entry.scores)
    text = Content.assemble(" ", (score, "bold"), "\n ", " ".join(details))
    ending = entry_ending(entry)
    return Content.assemble(text, "\n ", (ending, "italic")) if ending else text


def zone_name(time: datetime) -> str:
    """Such as UTC, UTC+8 or UTC-3:30. An abbreviation like CST stands for several zones."""
    offset = f"{time:%z}"
    sign, hours, minutes = offset[0], int(offset[1:3]), int(offset[3:5])
    if minutes:
        return f"UTC{sign}{hours}:{minutes:02}"
    return f"UTC{sign}{hours}" if hours else "UTC"

"""An answer as plain tables. The headings are the names of its JSON fields."""

from collections.abc import Sequence
from datetime import datetime
from typing import Final

from msgspec import Struct, structs
from rich.cells import cell_len

from gomoku_tui.i18n.club import ending_text, terms_text
from gomoku_tui.i18n.language import _
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.protocol import wire

_TIME_FIELDS: Final = ("played", "starts", "ends", "next_round")
# A table has only these of the fields. The others are in the JSON.
_COLUMNS: Final[dict[type, tuple[str, ...]]] = {
    answers.TournamentSummary: (
        "code",
        "name",
        "system",
        "state",
        "round",
        "players",
        "terms",
        "ending",
    ),
    wire.PastMatch: ("played", "names", "scores", "rule"),
}


def lines_of(answer: object) -> list[str]:
    if isinstance(answer, Struct):
        return _record(answer)
    if isinstance(answer, list) and answer:
        return _table(answer) if isinstance(answer[0], Struct) else answer
    return [_("Done.") if answer is None else _("None")]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ]
        lines.append("  ".join(cells).rstrip())
    return lines


def _table(records: list[Struct]) -> list[str]:
    columns = _COLUMNS.get(type(records[0]), records[0].__struct_fields__)
    rows = [[_cell(column, getattr(record, column)) for column in columns] for record in records]
    return aligned([columns, *rows])


def _record(record: Struct) -> list[str]:
    """A line for each plain field, and then a table for each list."""
    rows = []
    sections: list[str] = []
    for name, value in structs.asdict(record).items():
        is_table = isinstance(value, list) and value and isinstance(value[0], Struct)
        if is_table or (isinstance(value, Struct) and not isinstance(value, wire.Terms)):
            sections += ["", f"{name}:", *lines_of(value)]
        elif _cell(name, value) and name != "version":
            rows.append([name, _cell(name, value)])
    return aligned(rows) + sections if rows else sections[1:]


def _cell(field: str, value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return _("yes") if value else _("no")
        case int() if field in _TIME_FIELDS:
            return f"{datetime.fromtimestamp(value // 1000).astimezone():%Y-%m-%d %H:%M %Z}"
        case float():
            return f"{value:g}"
        case str() if field == "ending":
            return ending_text(value)
        case wire.Terms():
            return terms_text(value)
        case list():
            return " ".join(value)
        case tuple():
            return " - ".join(_cell(field, each) for each in value)
    return str(value)

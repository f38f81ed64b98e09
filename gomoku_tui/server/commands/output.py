"""An answer as plain tables. Most headings are the names of its JSON fields."""

from collections.abc import Sequence
from datetime import datetime
from typing import Final

from msgspec import Struct, structs
from rich.cells import cell_len, set_cell_size

from gomoku_tui.i18n.club import ending_text, result_text, terms_text
from gomoku_tui.i18n.language import _
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.protocol import wire
from gomoku_tui.protocol.club_requests import MAX_ROUNDS
from gomoku_tui.protocol.past_games import entry_from_wire

_TIME_FIELDS: Final = ("played", "starts", "ends", "next_round")
# A list of tournaments has only these of the fields. The others are in the JSON.
_TOURNAMENT_COLUMNS: Final = ("code", "name", "system", "state", "round", "players", "terms")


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
        cells = map(set_cell_size, row, widths)
        lines.append("  ".join(cells).rstrip())
    return lines


def _table(records: list[Struct]) -> list[str]:
    rows = list(map(_row, records))
    columns = list(rows[0])
    cells = [[_cell(column, row[column]) for column in columns] for row in rows]
    return aligned([columns, *cells])


def _row(record: Struct) -> dict[str, object]:
    fields = structs.asdict(record)
    if isinstance(record, answers.TournamentSummary):
        return {name: fields[name] for name in _TOURNAMENT_COLUMNS}
    if isinstance(record, answers.Board) and record.second is None:
        return fields | {"result": _("bye")}
    if isinstance(record, wire.PastMatch):
        entry = entry_from_wire(record)
        result = result_text(entry) if entry else None
        return {
            "played": record.played,
            "names": record.names,
            "result": result,
            "rule": record.rule,
        }
    return fields


def _record(record: Struct) -> list[str]:
    """A line for each plain field, and then a table for each list."""
    rows = []
    sections: list[str] = []
    for name, value in structs.asdict(record).items():
        is_table = isinstance(value, list) and value and isinstance(value[0], Struct)
        if is_table or (isinstance(value, Struct) and not isinstance(value, wire.Terms)):
            sections += ["", f"{name}:", *lines_of(value)]
        elif _is_worth_a_line(name, value):
            rows.append([name, _cell(name, value)])
    return aligned(rows) + sections if rows else sections[1:]


def _is_worth_a_line(field: str, value: object) -> bool:
    is_no_limit = field == "rounds" and value == MAX_ROUNDS
    return bool(_cell(field, value)) and field != "version" and not is_no_limit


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

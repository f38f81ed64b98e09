"""Converts the lines of a visitor's history to and from the wire."""

from typing import Final

from gomoku_tui.core.match import MatchEnd
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import MAX_NAME_LENGTH
from gomoku_tui.core.text import clean_text
from gomoku_tui.protocol import wire
from gomoku_tui.protocol.codec import code_of
from gomoku_tui.storage.history import Entry

_RULES: Final = {rule.value: rule for rule in Rule}
_ENDS: Final[dict[str | None, MatchEnd]] = {code_of(end): end for end in MatchEnd}


def entry_to_wire(entry: Entry) -> wire.PastMatch:
    return wire.PastMatch(
        match=entry.id,
        played=entry.played,
        names=entry.names,
        rule=entry.rule.value,
        size=entry.size,
        scores=entry.scores,
        draws=entry.draws,
        winner=entry.winner,
        end=code_of(entry.end) if entry.end else None,
    )


def entry_from_wire(record: wire.PastMatch) -> Entry | None:
    """None for a rule that this release does not know."""
    if record.rule not in _RULES:
        return None
    first, second = (clean_text(name)[:MAX_NAME_LENGTH] for name in record.names)
    return Entry(
        id=record.match,
        played=record.played,
        names=(first, second),
        rule=_RULES[record.rule],
        size=record.size,
        scores=record.scores,
        draws=record.draws,
        winner=record.winner,
        end=_ENDS.get(record.end),
        resumable=False,
    )

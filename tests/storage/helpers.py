from gomoku_tui import Rule
from gomoku_tui.core.actions import Command
from gomoku_tui.storage.server_store import ServerStore, TableRecord
from tests.helpers import act, new_match, play

DRAW = "h8 h9 i8 pass pass"  # Only Renju allows passing.


def store(history, words, **terms):
    match = play(new_match(**terms), words)
    history.new_journal().save(match)
    return match


def store_at_table(history, match, code="K7M2QX", visitors=("ann", "bob")):
    journal = ServerStore(history).journal(TableRecord(code, True, visitors))
    journal.save(match)
    return journal


def store_remote(history, match, origin):
    """Returns the id that the history reports, or None."""
    reported = []
    history.save_remote_match(match, origin, reported.append)
    return reported[0] if reported else None


def after_rounds(rounds, **terms):
    """A match at a server's table. Each of `rounds` is the words of one round."""
    match = new_match(networked=True, wins=9, rule=Rule.RENJU, **terms)
    for words in rounds:
        if match.round.outcome:
            match = act(match, Command.NEXT_ROUND, seat=0)
            match = act(match, Command.NEXT_ROUND, seat=1)
        match = play(match, words)
    return match


def ids(entries):
    return [entry.id for entry in entries]

"""`gomoku export`."""

from argparse import Namespace
from collections.abc import Iterator

from gomoku_tui.cli.common import User, fail
from gomoku_tui.cli.game_filter import filter_of
from gomoku_tui.cli.output import write_output
from gomoku_tui.cli.progress import index_games
from gomoku_tui.formats import sgf, sgf_writer
from gomoku_tui.formats.details import Details, set_details
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.history import History
from gomoku_tui.study.records import game_of_round


def run(options: Namespace, user: User) -> None:
    game_filter = filter_of(options)
    history = user.history
    index_games(history.explorer)
    rounds = history.explorer.rounds(game_filter)
    if not rounds:
        fail(_("No match fits the filter.") if game_filter else _("No matches yet."))
    write_output(options, (text.encode() for text in _sgf_of(history, rounds)))


def _sgf_of(history: History, rounds: list[tuple[int, int, str]]) -> Iterator[str]:
    for match_id, index, date in rounds:
        match = history.load(match_id)
        notes = history.studies.notes(match_id).get(index)
        if notes and match.setup.imported:
            yield notes
            continue
        game = game_of_round(match.rounds[index], sgf.parse_game(notes) if notes else None)
        set_details(game, Details(round=str(index + 1), date=date))
        yield sgf_writer.write(game)

"""A tournament as clients are shown it."""

from gomoku_tui.club.standings import Standing, standings
from gomoku_tui.club.tournament import Pairing
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.server.club.accounts import Accounts
from gomoku_tui.server.club.tournament_runner import TournamentRunner


def summary_of(runner: TournamentRunner, accounts: Accounts) -> answers.TournamentSummary:
    tournament = runner.tournament
    state = "running" if tournament.has_begun else "open"
    return answers.TournamentSummary(
        code=tournament.code,
        name=tournament.name,
        organiser=accounts.name_of(tournament.organiser),
        system=tournament.system,
        terms=tournament.terms,
        state="finished" if tournament.ending else state,
        ending=tournament.ending,
        round=tournament.round,
        rounds=tournament.rounds,
        players=len(tournament.entrants),
        starts=tournament.starts,
        ends=tournament.ends,
        next_round=runner.next_round,
        version=tournament.version,
    )


def standings_of(runner: TournamentRunner, accounts: Accounts) -> list[Standing]:
    return standings(runner.tournament, _names(runner, accounts))


def details_of(runner: TournamentRunner, accounts: Accounts) -> answers.TournamentDetails:
    names = _names(runner, accounts)

    def board(pairing: Pairing) -> answers.Board:
        second = None if pairing.second is None else names[pairing.second]
        room = runner.tables.room_of(pairing)
        table = room.code if room else None
        return answers.Board(pairing.round, names[pairing.first], second, pairing.result, table)

    return answers.TournamentDetails(
        summary_of(runner, accounts),
        standings(runner.tournament, names),
        list(map(board, runner.tournament.pairings)),
    )


def _names(runner: TournamentRunner, accounts: Accounts) -> list[str]:
    return [accounts.name_of(entrant.account) for entrant in runner.tournament.entrants]

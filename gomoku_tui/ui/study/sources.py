"""Makes the review screen for an empty board, a game or a match."""

from pathlib import Path

from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.tree import Game
from gomoku_tui.study.game_set import GameSet, game_set_of, own_seats
from gomoku_tui.study.session import StudySession
from gomoku_tui.ui.routes import MatchReview
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.study.screen import ReviewScreen


def review_of_empty_board(services: Services, *, explores: bool = False) -> ReviewScreen:
    session = StudySession(GameSet([Game(rule=Rule.FREESTYLE)]))
    return ReviewScreen(services, session, explores=explores)


def review_of_game(services: Services, game: Game, path: Path | None = None) -> ReviewScreen:
    return ReviewScreen(services, StudySession(GameSet([game], path=path)))


async def review_of_match(services: Services, route: MatchReview) -> ReviewScreen:
    """Raises `StorageError`."""
    studies = services.local_games.history.studies
    seats = route.own_seats
    if seats is None:
        seats = own_seats(route.match, services.network_name())
    game_set = await studies.thread.run(game_set_of, route.match, route.match_id, studies, seats)
    session = StudySession(game_set)
    if route.at_end:
        session.select_game(game_set.latest_index)
        session.cursor.step_to_end()
    if route.start:
        indexes = [round.index for round in game_set.rounds]
        session.select_game(indexes.index(route.start.round) if route.start.round in indexes else 0)
        session.cursor.go_to(route.start.move_number)
        session.turn_board(route.start.symmetry)
    return ReviewScreen(services, session)

"""Makes the screen for a route. Each is imported when it is first needed, for a quick start."""

from typing import Any

from textual.app import App

from gomoku_tui.ui.routes import GameFile, LocalGame, MatchReview, Menu, Route, ServerLobby
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.page import Page


async def page_for(route: Route, app: App[Any], services: Services) -> Page[None]:
    match route:
        case LocalGame(session):
            from gomoku_tui.ui.game.connection import Connection
            from gomoku_tui.ui.game.screen import GameScreen

            return GameScreen(services, Connection(session))
        case Menu.TWO_PLAYERS:
            from gomoku_tui.ui.game.two_players_form import TwoPlayersForm

            return TwoPlayersForm(services)
        case Menu.COMPUTER:
            from gomoku_tui.ui.game.computer_form import ComputerForm

            return ComputerForm(services)
        case Menu.HOST:
            from gomoku_tui.ui.online.host_form import HostForm

            return HostForm(services)
        case Menu.JOIN:
            from gomoku_tui.ui.online.join_form import JoinForm

            return JoinForm(services)
        case ServerLobby(lobby, seat_request):
            from gomoku_tui.ui.online.lobby import LobbyScreen

            return LobbyScreen(services, lobby, seat_request)
        case Menu.LESSONS:
            from gomoku_tui.ui.learn.lesson_list import LessonList

            return LessonList(services)
        case Menu.PROGRESS:
            from gomoku_tui.ui.learn.progress_screen import ProgressScreen

            return ProgressScreen(services)
        case Menu.REVIEW:
            from gomoku_tui.ui.study.latest_games import LatestGames

            return LatestGames(services)
        case Menu.EMPTY_BOARD | Menu.EXPLORER:
            from gomoku_tui.ui.study.sources import review_of_empty_board

            return review_of_empty_board(services, explores=route is Menu.EXPLORER)
        case MatchReview():
            from gomoku_tui.ui.study.sources import review_of_match

            return await review_of_match(services, route)
        case GameFile([only_game]):
            from gomoku_tui.ui.study.sources import review_of_game

            return review_of_game(services, only_game(), route.path)
        case GameFile():
            from gomoku_tui.ui.study.game_picker import GamePicker

            return GamePicker(route.games, route.source)
        case Menu.HISTORY:
            from gomoku_tui.ui.history.screen import HistoryScreen

            return HistoryScreen(services)
        case Menu.SETTINGS:
            from gomoku_tui.ui.settings.screen import SettingsScreen

            return SettingsScreen(services)
        case _:
            from gomoku_tui.ui.learn.sources import exercise_screen

            return await exercise_screen(app, services, route)

"""The ways out of the game screen, each after the question that the connection asks."""

from collections.abc import Awaitable, Callable

from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.game.connection import Connection
from gomoku_tui.ui.game.questions import WayOut, stop_hosting


async def leave(
    page: BoardPage, connection: Connection, way: WayOut, on_stay: Callable[[], Awaitable[None]]
) -> None:
    async def go(chosen: WayOut | None) -> None:
        if chosen == "home":
            connection.give_up_seat()
            page.action_back()
        elif chosen == "quit":
            page.app.exit()
        else:
            await on_stay()

    question = connection.question_before_leaving(way)
    if not question and way == "quit" and page.services.is_hosting:
        question = stop_hosting()
    if question:
        await page.app.push_screen(question, go)
    else:
        await go(way)

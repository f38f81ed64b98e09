"""Reads what the player has learnt. If that fails, the player is told, and starts afresh."""

from typing import Any

from textual.app import App

from gomoku_tui.storage.learning import Progress
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.page import showing_storage_errors


async def load_progress(app: App[Any], services: Services) -> Progress:
    learning = services.local_games.history.learning
    with showing_storage_errors(app):
        return await learning.thread.run(learning.progress)
    return Progress()

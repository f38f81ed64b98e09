from contextlib import asynccontextmanager

import pytest

from gomoku_tui.storage.settings import SettingsFile
from gomoku_tui.ui.app import GomokuApp
from gomoku_tui.ui.services import Services
from tests.helpers import setup
from tests.ui.player import Player


@pytest.fixture
def make_app(club, home):
    def make(terms=None, **options):
        services = Services(club, SettingsFile(home / "settings.toml"))
        sitting = None if terms is None else club.start(setup(**terms))
        return GomokuApp(services, sitting, **options)

    return make


@pytest.fixture
def start(make_app):
    """Opens the app: on the board of a match with these terms, or with None at home."""

    @asynccontextmanager
    async def started(terms, size=(80, 24), **options):
        async with make_app(terms, **options).run_test(size=size, notifications=True) as pilot:
            await (player := Player(pilot)).settle()
            yield player

    return started

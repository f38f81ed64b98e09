from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import pytest

from gomoku_tui.client.network_access import LocalNetworkAccess
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.storage.settings import SettingsFile
from gomoku_tui.ui.app import GomokuApp
from gomoku_tui.ui.game.screen import GameScreen
from gomoku_tui.ui.services import Services
from tests.helpers import setup
from tests.ui.player import Player


@pytest.fixture
async def network(history, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ann")
    yield (network := LocalNetworkAccess(history))
    await network.close()


@pytest.fixture
def sealed(network, monkeypatch, home):
    """Random keys must reach no host, open no port, and touch no file outside the test's folder."""

    async def refuse(*_arguments, **_options):
        raise NetworkError(NetworkErrorKind.UNREACHABLE)

    network.join = network.host = refuse
    network.files.path = lambda text: home / Path(text).name.strip(".")
    monkeypatch.chdir(home)


@pytest.fixture
def make_app(local_games, home, network):
    def make(terms=None, **options):
        services = Services(local_games, SettingsFile(home / "settings.toml"), network=network)
        first = terms
        if isinstance(terms, dict):
            first = partial(GameScreen, session=local_games.start(setup(**terms)))
        return GomokuApp(services, first, **options)

    return make


@pytest.fixture
def start(make_app):
    """Opens the app: on the board of a match with these terms, on a screen, or at home."""

    @asynccontextmanager
    async def started(terms, size=(80, 24), **options):
        async with make_app(terms, **options).run_test(size=size, notifications=True) as pilot:
            await (player := Player(pilot)).settle()
            yield player

    return started

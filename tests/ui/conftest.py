import asyncio
from contextlib import asynccontextmanager

import pytest

from gomoku_tui.client.network_access import LocalNetworkAccess
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.settings import SettingsFile
from gomoku_tui.ui.app import GomokuApp
from gomoku_tui.ui.routes import LocalGame
from gomoku_tui.ui.services import Services
from tests.helpers import setup
from tests.ui.player import Player, TerminalPlayer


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

    def confine(method):
        def confined(self, path, *arguments, **options):
            if not path.resolve().is_relative_to(home.resolve()):
                raise PermissionError(path)
            return method(self, path, *arguments, **options)

        return confined

    for name in ("listing", "read", "write"):
        monkeypatch.setattr(Files, name, confine(getattr(Files, name)))
    network.join = network.host = refuse
    monkeypatch.chdir(home)


@pytest.fixture
def snap_compare(snap_compare, monkeypatch):
    """Textual's own sleeps until the process looks idle. Without threads, there is no need."""

    async def take_turns(*_seconds):
        for _turn in range(10):
            await asyncio.sleep(0)

    async def call_at_once(function, *arguments, **options):
        return function(*arguments, **options)

    monkeypatch.setattr("textual.pilot.wait_for_idle", take_turns)
    monkeypatch.setattr(asyncio, "to_thread", call_at_once)
    return snap_compare


@pytest.fixture
def make_app(local_games, home, network):
    def make(route=None, in_network_game=False, input_guard_ms=0, **options):
        """Dialogs are unguarded unless asked for, so that a burst can answer them."""
        services = Services(
            local_games,
            SettingsFile(home / "settings.toml"),
            network=network,
            files=Files(),
            in_network_game=lambda: in_network_game,
            input_guard_ms=input_guard_ms,
        )
        if isinstance(route, dict):
            route = LocalGame(local_games.start(setup(**route)))
        return GomokuApp(services, route, **options)

    return make


@pytest.fixture
def start(make_app):
    """Opens the app: on the board of a match with a dict's terms, at a route, or at home."""

    @asynccontextmanager
    async def started(route, size=(80, 24), **options):
        async with make_app(route, **options).run_test(size=size, notifications=True) as pilot:
            await (player := Player(pilot)).settle()
            yield player

    return started


@pytest.fixture
def start_in(make_app):
    """Opens the app in an `Emulator`, through the real driver."""

    @asynccontextmanager
    async def started(terminal, route, **options):
        app = make_app(route, terminal=terminal, **options)
        async with app.run_test(headless=False, size=None, notifications=True) as pilot:
            player = TerminalPlayer(pilot, terminal)
            await player.settle()
            yield player

    return started

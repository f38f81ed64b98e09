import gc
import os
import re
import sys
import time

# These change every snapshot, and Textual reads them as it is imported.
for name in [name for name in os.environ if re.match("TEXTUAL(?!_SNAPSHOT)", name)]:
    del os.environ[name]
os.environ.pop("NO_COLOR", None)
os.environ.update(TERM="xterm-256color", COLORTERM="truecolor", LANGUAGE="en", TZ="UTC")
if hasattr(time, "tzset"):
    time.tzset()
# Without cached bytecode, each process that a test starts would compile the program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

from random import Random  # noqa: E402

import pytest  # noqa: E402
from hypothesis import settings  # noqa: E402

from gomoku_tui.gomocup.external import ExternalEngine  # noqa: E402
from gomoku_tui.gomocup.pool import EnginePool  # noqa: E402
from gomoku_tui.i18n.language import use_language  # noqa: E402
from gomoku_tui.play.local_games import LocalGames  # noqa: E402
from gomoku_tui.storage.database import Database  # noqa: E402
from gomoku_tui.storage.history import History  # noqa: E402
from tests.helpers import FakeStorageThread, FakeTime  # noqa: E402
from tests.local_server import LocalServer  # noqa: E402
from tests.local_workers import LocalWorkers  # noqa: E402
from tests.shared_engines import SharedEngines  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=120
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """By default, Python spends a good part of the tests' time on collecting garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GOMOKU_HOME", str(tmp_path))
    use_language("en")
    return tmp_path


@pytest.fixture(autouse=True)
def storage_without_threads(request, monkeypatch):
    """So that a test need not wait for a save. The mark `storage_thread` keeps the real thread."""
    if not request.node.get_closest_marker("storage_thread"):
        monkeypatch.setattr("gomoku_tui.storage.database.StorageThread", FakeStorageThread)
        monkeypatch.setattr("gomoku_tui.storage.settings.StorageThread", FakeStorageThread)


@pytest.fixture(scope="session")
def shared_engines():
    yield (engines := SharedEngines())
    engines.close()


@pytest.fixture(autouse=True)
def engines_that_are_running(request, monkeypatch, shared_engines):
    """So that a test need not wait for a start. The mark `new_engine` keeps the real start."""
    monkeypatch.setattr("gomoku_tui.gomocup.own._REPLY_SECONDS", 40)  # For a busy machine.
    if not request.node.get_closest_marker("new_engine"):
        monkeypatch.setattr("gomoku_tui.gomocup.own.EngineProcess", shared_engines)


@pytest.fixture
def fake_time():
    return FakeTime()


@pytest.fixture
def history(home, fake_time):
    database = Database(home / "games.db")
    yield History(database, fake_time.today)
    database.close()


@pytest.fixture
async def pool():
    yield (pool := EnginePool(1))
    await pool.close()


@pytest.fixture
def local_games(history, fake_time, pool):
    return LocalGames(history, fake_time, Random(1), pool, ExternalEngine)


@pytest.fixture
async def local_server(home, fake_time, pool):
    yield (local_server := LocalServer(home, fake_time, pool))
    await local_server.close()


@pytest.fixture
async def local_workers(local_server, pool):
    yield (local_workers := LocalWorkers(local_server, pool))
    await local_workers.close()

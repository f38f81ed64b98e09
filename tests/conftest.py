import gc
import os
import re
import time

# These change every snapshot, and Textual reads them as it is imported.
for name in [name for name in os.environ if re.match("TEXTUAL(?!_SNAPSHOT)", name)]:
    del os.environ[name]
os.environ.pop("NO_COLOR", None)
os.environ.update(TERM="xterm-256color", COLORTERM="truecolor", LANGUAGE="en", TZ="UTC")
if hasattr(time, "tzset"):
    time.tzset()

from random import Random  # noqa: E402

import pytest  # noqa: E402
from hypothesis import settings  # noqa: E402

from gomoku_tui.gomocup.guest import GuestEngine  # noqa: E402
from gomoku_tui.gomocup.pool import Pool  # noqa: E402
from gomoku_tui.play.club import Club  # noqa: E402
from gomoku_tui.storage.database import Database  # noqa: E402
from gomoku_tui.storage.history import History  # noqa: E402
from gomoku_tui.words.language import speak  # noqa: E402
from tests.helpers import FakeTime  # noqa: E402
from tests.house import House  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """By default, Python spends a good part of the tests' time on collecting garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GOMOKU_HOME", str(tmp_path))
    speak("en")
    return tmp_path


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
    yield (pool := Pool(1))
    await pool.close()


@pytest.fixture
def club(history, fake_time, pool):
    return Club(history, fake_time, Random(1), pool, GuestEngine)


@pytest.fixture
async def house(home, fake_time, pool):
    yield (house := House(home, fake_time, pool))
    await house.close()

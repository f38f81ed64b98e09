"""A server with many accounts and games, and the time that its answers take."""

import asyncio
import sqlite3
import time
from contextlib import closing
from statistics import median
from typing import Final

from gomoku_tui.server.identity import fold_name
from tools.compat.wire_client import WireClient, connect, key_of, open_client
from tools.server_load.swiss import Swiss
from tools.server_process import ServerProcess

_REPEATS: Final = 9
_BUSY_NAME: Final = "member 0"

_NUMBERS: Final = """
    WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ?)
"""
_ADD_MEMBERS: Final = f"""
    CREATE TEMP TABLE members AS {_NUMBERS}
    SELECT n, 'member ' || n AS name, key_of(n) AS id FROM numbers
"""
# Copies of one rated game, a minute apart. The first member has played every twentieth.
_ADD_GAMES: Final = f"""
    CREATE TEMP TABLE games AS {_NUMBERS}
    SELECT n + 2 AS id, iif(n % 20, n % ?2, 0) AS first, 1 + n / 7 % (?2 - 1) AS second FROM numbers
"""
_FILL: Final = """
    CREATE UNIQUE INDEX members_by_number ON members (n);
    INSERT INTO club_records SELECT 'account', id,
        json_object('id', id, 'name', name, 'keys', json_array(id)) FROM members;
    INSERT INTO names SELECT fold_name(name), id FROM members;
    INSERT INTO player_ratings SELECT id, rule, 1000 + n * 7919 % 1000, 60, 0.06, 5, 0, 99, 99, 2
        FROM members, (SELECT 'freestyle' AS rule UNION SELECT 'renju');
    INSERT INTO matches
        SELECT games.id, writer, played - 60000 * games.id, one.name, other.name, rule, size, wins0,
            wins1, draws, winner, fixed, NULL, record, end_reason, one.name || ' ' || other.name
        FROM games CROSS JOIN matches ON matches.id = 1
            CROSS JOIN members one ON one.n = first CROSS JOIN members other ON other.n = second;
    INSERT INTO rounds SELECT id, number, record FROM games CROSS JOIN rounds ON match = 1;
    INSERT INTO rated_rounds SELECT id, 0 FROM games;
    INSERT OR IGNORE INTO owners SELECT members.id, listings.* FROM games
        CROSS JOIN members ON n IN (first, second) CROSS JOIN listings ON match = games.id;
"""


async def time_answers(server: ServerProcess, accounts: int, games: int) -> None:
    await Swiss(server, players=2, rounds=1).run(kills=1)
    server.kill()
    _fill(server, accounts, games)
    started = time.perf_counter()
    server.start()
    print(f"{accounts} accounts, {games} games: starts in {time.perf_counter() - started:.1f} s")

    async with await connect(server.port, "member", "member 0") as connection:
        client = await open_client(connection)
        await client.ask("hello", version=1, features=["club"])
        await _report(client, "browse")
        await _report(client, "profile")
        await _report(client, "profile", name="member 777")
        await _report(client, "ratings")
        await _report(client, "ratings", rule="renju", offset=accounts - 200)
    async with await connect(server.port, "newcomer") as connection:
        client = await open_client(connection)
        await client.ask("hello", version=1, features=["club"])
        await _report(client, "profile", name=_BUSY_NAME)
        assert len(client.latest["result"]["value"]["games"]) == 20
    print(f"Memory: {server.megabytes:.0f} MB")


def _fill(server: ServerProcess, accounts: int, games: int) -> None:
    busy_key = key_of(_BUSY_NAME).get_fingerprint()
    with closing(sqlite3.connect(server.home / "server/games.db")) as connection, connection:
        connection.create_function("key_of", 1, lambda n: f"SHA256:{n:043}" if n else busy_key)
        connection.create_function("fold_name", 1, fold_name)
        connection.execute("PRAGMA cache_size = -1000000")
        connection.execute(_ADD_MEMBERS, (accounts,))
        connection.execute(_ADD_GAMES, (games, accounts))
        connection.executescript(f"BEGIN; {_FILL} COMMIT;")


async def _report(client: WireClient, kind: str, **fields: object) -> None:
    times = []
    for _repeat in range(_REPEATS):
        await asyncio.sleep(0.2)  # To stay within the limit on requests.
        started = time.perf_counter()
        await client.ask(kind, **fields)
        times.append(1000 * (time.perf_counter() - started))
    print(f"{kind} {fields}: median {median(times):.1f} ms, at most {max(times):.1f} ms")

"""A Swiss between bots that know only release 1.0's messages, and a check of its standings."""

import asyncio
import json
import time
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from random import Random
from statistics import quantiles
from typing import Any, Final

import asyncssh

from tools.compat.wire_client import Message, WireClient, connect, open_client
from tools.server_load.games import LONG_CLOCK, open_game, play
from tools.server_process import ServerProcess

_BREAK_SECONDS: Final = 1
_LONGEST_RUN_SECONDS: Final = 1200
_MOST_CONNECTIONS_A_BOT: Final = 200
_BYSTANDER_GAMES: Final = 20

Names = tuple[str, str]


def planned_result(names: Names) -> str:
    """Both bots play towards it, so the right standings are known without asking the server."""
    return Random(" ".join(names)).choices(["1-0", "0-1", "1/2"], [5, 4, 1])[0]


async def run_command(port: int, name: str, command: str) -> Any:
    async with await connect(port, name) as connection:
        finished = await connection.run(f"{command} --json", check=True)
    return json.loads(str(finished.stdout))


class Swiss:
    def __init__(self, server: ServerProcess, players: int, rounds: int) -> None:
        self._server = server
        self._names = [f"bot-{number:x}x" for number in range(players)]
        self._rounds = rounds
        self._game_count = players // 2 * rounds
        self._code = ""
        self._seated_at: dict[Names, float] = {}
        self._ended_at: dict[Names, float] = {}

    async def run(self, kills: int) -> None:
        port = self._server.port
        new = f"tournament new --rounds {self._rounds} --clock 5+3 --break {_BREAK_SECONDS}"
        self._code = (await run_command(port, "org", new))["code"]
        for name in self._names:
            await run_command(port, name, f"tournament join {self._code}")
        bots = [asyncio.create_task(self._visit(name)) for name in self._names]
        async with asyncio.timeout(_LONGEST_RUN_SECONDS):
            await run_command(port, "org", f"tournament start {self._code}")
            await (self._kill_at_times(kills) if kills else self._time_other_games())
            while not (await self._show())["summary"]["ending"]:
                await asyncio.sleep(1)
        for bot in bots:
            bot.cancel()
        await self._check()
        print(f"{self._game_count} games, {kills} kills: pairings, standings and ratings are right")

    async def _show(self) -> Any:
        return await run_command(self._server.port, "org", f"tournament show {self._code}")

    async def _kill_at_times(self, kills: int) -> None:
        """One falls into a break, and one into a pairing. The others are at random."""
        round_games = len(self._names) // 2
        random = Random(1)
        moments = [(round_games, 0.0), (2 * round_games, _BREAK_SECONDS + 0.4)]
        moments += [(random.randrange(self._game_count), 0.0) for _kill in range(kills - 2)]
        for games, delay in sorted(moments[:kills]):
            while len(self._ended_at) < games:
                await asyncio.sleep(0.01)
            await asyncio.sleep(delay)
            self._server.kill()
            self._server.start()

    async def _time_other_games(self) -> None:
        delays: list[float] = []
        port = self._server.port
        games = [await open_game(port, number, LONG_CLOCK) for number in range(_BYSTANDER_GAMES)]
        while len(self._ended_at) < self._game_count:
            for each in await asyncio.gather(*(play(game, 2, 1) for game in games)):
                delays += each
        cuts = quantiles(delays, n=100)
        print(f"Other games' delay: {cuts[49]:.1f} ms, p95 {cuts[94]:.0f}, p99 {cuts[98]:.0f}")

        round_games = len(self._names) // 2
        last_ends = sorted(self._ended_at.values())[round_games - 1 :: round_games]
        last_seats = sorted(self._seated_at.values())[round_games - 1 :: round_games]
        gaps = [seated - end for end, seated in zip(last_ends, last_seats[1:], strict=False)]
        print(f"From a break's end to the last table, at most: {max(gaps) - _BREAK_SECONDS:.2f} s")

    async def _visit(self, name: str) -> None:
        for _connection in range(_MOST_CONNECTIONS_A_BOT):
            with suppress(OSError, EOFError, asyncssh.Error):
                async with await connect(self._server.port, name) as connection:
                    await self._play(await open_client(connection))
            await asyncio.sleep(0.5)

    async def _play(self, client: WireClient) -> None:
        client.send({"type": "hello", "version": 1})
        while message := await client.receive(_LONGEST_RUN_SECONDS):
            if message["type"] == "welcome" and message["table"]:
                client.send({"type": "join", "code": message["table"]})
            elif message["type"] == "table":
                await self._answer(client, message["match"], message["seat"])

    async def _answer(self, client: WireClient, match: Message, seat: int) -> None:
        names: Names = tuple(match["names"])
        self._seated_at.setdefault(names, time.perf_counter())
        if match["outcome"]:
            self._ended_at.setdefault(names, time.perf_counter())
        elif match["offer"] and match["offer"]["seat"] != seat:
            client.send({"type": "answer", "offer": match["offer"]["id"], "accept": True})
        elif match["to_act"] == seat and not match["paused"] and not match["offer"]:
            await asyncio.sleep(Random(f"{names} {match['turn']}").uniform(0.1, 1))
            client.send(_next_request(match, seat, planned_result(names)))

    async def _check(self) -> None:
        shown = await self._show()
        results = {(each["first"], each["second"]): each["result"] for each in shown["boards"]}
        assert len(set(map(frozenset, results))) == self._game_count
        assert results == {names: planned_result(names) for names in self._seated_at}

        expected = _points_and_tie_breaks(results)
        for row in shown["standings"]:
            assert (row["points"], row["buchholz"], row["sonneborn_berger"]) == expected[
                row["name"]
            ]
        ranked = [expected[row["name"]] for row in shown["standings"]]
        assert all(higher >= lower for higher, lower in pairwise(ranked))

        ratings = await run_command(self._server.port, "org", "ratings")
        assert len(ratings) == len(self._names)
        for row in ratings:
            assert row["wins"] + row["losses"] + row["draws"] == self._rounds
            assert row["wins"] + row["draws"] / 2 == expected[row["name"]][0]


def _next_request(match: Message, seat: int, result: str) -> Message:
    """The winner fills a row. The loser leaves gaps."""
    stones = len(match["rounds"][0]["steps"]) // 2
    if result == "1/2" and stones == 3:
        return {"type": "do", "command": "offer_draw"}
    columns = "abcde" if result == ("1-0", "0-1")[seat] else "acegi"
    return {"type": "place", "move": f"{columns[stones]}{1 + 4 * seat}", "turn": match["turn"]}


def _points_and_tie_breaks(results: dict[Names, str]) -> dict[str, tuple[float, float, float]]:
    scores: dict[str, dict[str, float]] = defaultdict(dict)  # By player, then by opponent.
    for (first, second), result in results.items():
        scores[first][second] = {"1-0": 1, "0-1": 0, "1/2": 0.5}[result]
        scores[second][first] = 1 - scores[first][second]
    points = {name: sum(games.values()) for name, games in scores.items()}
    return {
        name: (
            points[name],
            sum(points[opponent] for opponent in games),
            sum(points[opponent] * score for opponent, score in games.items()),
        )
        for name, games in scores.items()
    }

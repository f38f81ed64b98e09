from random import Random

import pytest

from gomoku_tui.formats.reading import read_games
from tests.helpers import BLACK_WINS
from tests.server.club.helpers import admin_of, guest_of, members, ratings_by_name


class Event:
    """Its players' games are played by bots that know only release 1.0's messages."""

    def __init__(self, server):
        self.server = server
        self.code = ""
        self.bots = {}

    async def open(self, names, start=True, **fields):
        self.code = (await self.as_("org", "tournament_new", break_seconds=1, **fields))["code"]
        for name in names.split():
            await self.as_(name, "tournament_join")
        if start:
            await self.as_("org", "tournament_start")

    async def as_(self, name, kind, /, **fields):
        (bot,) = members(self.server, name)
        answer = await bot.request(kind, **{"code": self.code} | fields)
        bot.client_session.end()
        return answer

    def connect(self, names):
        for name in names.split():
            bot = self.bots[name] = self.server.bot(name)
            if table := bot.last("welcome")["table"]:
                assert bot.ask("join", code=table) == "ok"

    def move(self):
        """Each bot that is to move does, and whoever moves first wins."""
        for bot in self.bots.values():
            if bot.table and bot.match["to_act"] == bot.table["seat"] and not bot.match["outcome"]:
                bot.place(BLACK_WINS.split()[len(bot.match["rounds"][-1]["steps"])])

    async def play(self, ticks=200):
        for _tick in range(ticks):
            self.move()
            await self.server.advance(250)
            if (await self.summary())["ending"]:
                return

    async def summary(self):
        return (await self.as_("org", "tournament_show"))["summary"]

    async def boards(self):
        return (await self.as_("org", "tournament_show"))["boards"]

    async def points(self):
        return {row["name"]: row["points"] for row in await self.as_("org", "tournament_standings")}


@pytest.fixture
def event(local_server):
    return Event(local_server)


@pytest.mark.parametrize(
    ("system", "rounds", "games", "points"),
    [("swiss", 3, 6, 9), ("round-robin", None, 10, 15), ("arena", 2, 5, 5)],
)
async def test_a_tournament_runs_by_itself(event, system, rounds, games, points):
    await event.open("a b c d e", system=system, rounds=rounds, name="Club night")
    event.connect("a b c d e")
    await event.play()
    assert (await event.summary())["ending"] == "complete"
    assert sum((await event.points()).values()) == points
    first_page = await event.as_("org", "games", tournament=event.code)
    assert len(read_games("".join(first_page["sgf"]).encode())) == games
    assert "EV[Club night]" in first_page["sgf"][0]
    assert len(await event.as_("org", "tournament_csv")) == 6


@pytest.mark.parametrize("seed", range(6))
async def test_kills_lose_nothing_and_count_nothing_twice(event, local_server, seed):
    random = Random(seed)
    await event.open("a b c d e f", rounds=3)
    for _kill in range(8):
        event.connect("a b c d e f")
        await event.play(random.randint(0, 5))
        event.move()
        local_server.restart()
    event.connect("a b c d e f")
    await event.play()
    boards = await event.boards()
    assert [board["result"] for board in boards] == ["1-0"] * 9
    ratings = await event.as_("org", "ratings")
    assert {row["name"]: row["wins"] for row in ratings} == await event.points()
    assert [row["wins"] + row["losses"] for row in ratings] == [3] * 6


async def test_a_no_show_loses_unrated_and_is_withdrawn(event, local_server):
    await event.open("a b", rounds=2)
    event.connect("b")
    await local_server.advance(75_000, step=5000)
    assert await event.points() == {"b": 1, "a": 0}
    assert (await event.summary())["ending"] == "too_few_players"
    assert await ratings_by_name(admin_of(local_server)) == {}


async def test_a_round_goes_on_when_neither_player_comes(event, local_server):
    await event.open("a b", rounds=1)
    await local_server.advance(400_000, step=10_000)
    assert [board["result"] for board in await event.boards()] == ["0-0"]


async def test_a_late_entry_is_paired_and_gets_no_bye_for_it(event):
    await event.open("a b c d", rounds=2)
    await event.as_("late", "tournament_join")
    event.connect("a b c d late")
    await event.play()
    [bye] = [board for board in await event.boards() if board["second"] is None]
    assert bye["first"] != "late"
    assert "late" in await event.points()


async def test_leaving_before_a_game_forfeits_it(event):
    await event.open("a b c d", rounds=2)
    await event.as_("a", "tournament_leave")
    await event.as_("a", "tournament_join")
    assert (await event.points())["a"] == 0
    assert sum((await event.points()).values()) == 1


async def test_a_swiss_that_cannot_be_paired_ends_and_says_why(event):
    await event.open("a b", rounds=3)
    event.connect("a b")
    await event.play()
    assert (await event.summary())["ending"] == "no_pairing"


async def test_it_starts_at_its_time_and_takes_players_to_their_tables(event, local_server):
    await event.open("a b", start=False, starts=local_server.club.store.unix_ms() + 5000)
    a, b = members(local_server, "a b")
    await local_server.advance(4000)
    assert a.table is None
    await local_server.advance(2000)
    assert a.last("seated")["code"] == b.table["code"]
    assert guest_of(local_server).ask("watch", code=(await event.boards())[0]["table"]) == "ok"


async def test_the_organiser_corrects_a_result_and_ends_the_event(event):
    await event.open("a b c d", rounds=3)
    event.connect("a b c d")
    await event.play(10)
    first = (await event.boards())[0]
    await event.as_("org", "tournament_result", round=1, name=first["second"], result="1/2")
    await event.as_("org", "tournament_end")
    assert (await event.summary())["ending"] == "by_organiser"
    points = await event.points()
    assert (points[first["first"]], points[first["second"]]) == (0.5, 0.5)
    assert await event.as_("e", "tournament_join") == "tournament_over"


async def test_the_wrong_person_is_refused(event, local_server):
    await event.open("a b", start=False)
    for kind in ("tournament_start", "tournament_end", "tournament_result"):
        assert await event.as_("a", kind, round=1, name="a", result="1-0") == "not_the_organiser"
    assert await event.as_("c", "tournament_leave") == "not_entered"
    guest = guest_of(local_server)
    assert await guest.request("tournament_join", code=event.code) == "needs_account"
    started = await admin_of(local_server).request("tournament_start", code=event.code)
    assert started["state"] == "running"
    assert (
        local_server.bot("c").ask("join", code=(await event.boards())[0]["table"]) == "table_full"
    )


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"terms": {}}, "bad_tournament_terms"),
        ({"terms": {"days": 1, "wins": 1}}, "bad_tournament_terms"),
        ({"starts": 5}, "bad_start"),
        ({"rounds": 0}, "bad_request"),
    ],
)
async def test_bad_terms_are_refused(event, fields, reason):
    assert await event.as_("org", "tournament_new", **fields) == reason


async def test_a_break_survives_a_kill(event, local_server):
    event.code = (await event.as_("org", "tournament_new", break_seconds=600))["code"]
    for name in "abcd":
        await event.as_(name, "tournament_join")
    await event.as_("org", "tournament_start")
    for name in "ac":
        await event.as_("org", "tournament_result", round=1, name=name, result="1-0")
    before = await event.summary()
    local_server.restart()
    await local_server.advance(5000)
    after = await event.summary()
    assert before["next_round"]
    assert (after["round"], after["next_round"]) == (1, before["next_round"])

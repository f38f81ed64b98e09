import msgspec

from tests.helpers import BLACK_WINS
from tests.local_server import alternate

CLUB = ["club", "slow_games"]
RATED = {"wins": 1, "clock_ms": 300_000, "rated": True}


def members(server, names):
    return [server.bot(name, features=CLUB) for name in names.split()]


def admin_of(server):
    return server.bot("root", features=CLUB, admin=True)


def guest_of(server):
    return server.bot("gus", key="", features=CLUB)


def black_wins(black, white):
    alternate(black, white, BLACK_WINS)


async def ratings_by_name(bot):
    return {row["name"]: row["rating"] for row in await bot.request("ratings")}


async def link(server, owner, name):
    """Returns a new connection with the key of `name`."""
    code = (await owner.request("link"))["code"]
    await server.bot(name, features=CLUB).request("link", code=code.lower())
    return server.bot(name, features=CLUB)


def fields_for(request, text):
    values = {"round": 1, "result": "1-0"}
    required = [field.name for field in msgspec.structs.fields(request) if field.required]
    return {name: values.get(name, text) for name in required}

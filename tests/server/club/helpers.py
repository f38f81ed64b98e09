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

"""A club on loopback: a large Swiss, the same with kills, and a server with a long past."""

import asyncio
from argparse import ArgumentParser

import gomoku_tui  # noqa: F401 (it filters the warnings of importing asyncssh)
from tools.server_load.large_club import time_answers
from tools.server_load.swiss import Swiss
from tools.server_process import server_for_load

TRIALS = {
    "swiss": lambda server, options: Swiss(server, options.players, options.rounds).run(kills=0),
    "kills": lambda server, options: Swiss(server, options.players, options.rounds).run(kills=5),
    "large": lambda server, options: time_answers(server, options.accounts, options.games),
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TRIALS, default=list(TRIALS))
    parser.add_argument("--players", type=int, default=256, help="an even number")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--accounts", type=int, default=10_000)
    parser.add_argument("--games", type=int, default=1_000_000)
    options = parser.parse_args()
    for name in options.only:
        with server_for_load() as server:
            asyncio.run(TRIALS[name](server, options))


if __name__ == "__main__":
    main()

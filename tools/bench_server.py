"""One server under each kind of load, on loopback."""

import asyncio
import resource
from argparse import ArgumentParser

import gomoku_tui  # noqa: F401 (it filters the warnings of importing asyncssh)
from tools.server_load import trials
from tools.server_process import server_for_load

TRIALS = {
    "programs": trials.programs,
    "crowd": trials.crowd,
    "terminals": trials.terminals,
    "restart": trials.restart,
    "lock": trials.lock,
    "turnover": trials.turnover,
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TRIALS, default=list(TRIALS))
    parser.add_argument("--games", type=int, default=1000, help="between programs")
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--terminals", type=int, default=1000, help="that come and go")
    options = parser.parse_args()
    _soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    for name in options.only:
        with server_for_load() as server:
            asyncio.run(TRIALS[name](server, options))


if __name__ == "__main__":
    main()

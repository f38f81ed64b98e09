"""Pairs a Swiss round in a process of its own, because a large one would hold up every table."""

import asyncio
import subprocess
import sys
from collections.abc import Awaitable, Callable
from typing import Final

import msgspec

from gomoku_tui.club.tournament import Pair, Tournament

PairSwiss = Callable[[Tournament], Awaitable[list[Pair] | None]]

_COMMAND: Final = (sys.executable, "-P", "-m", "gomoku_tui.club.swiss")
_TIMEOUT_SECONDS: Final = 300
_PAIRS: Final[msgspec.json.Decoder[list[Pair] | None]] = msgspec.json.Decoder(list[Pair] | None)


async def pair_in_subprocess(tournament: Tournament) -> list[Pair] | None:
    finished = await asyncio.to_thread(
        subprocess.run,
        _COMMAND,
        input=msgspec.json.encode(tournament),
        stdout=subprocess.PIPE,
        timeout=_TIMEOUT_SECONDS,
        check=True,
    )
    return _PAIRS.decode(finished.stdout)

"""Kill the app at random moments while moves are typed, and count the shown moves that are lost."""

import re
import signal
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import deque
from contextlib import closing
from pathlib import Path
from random import Random

from gomoku_tui import Position
from gomoku_tui.core.point import all_points
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from tools.pty_session import GOMOKU, PtySession

DEFAULT_KILLS = 200
_LISTED_MOVE = re.compile(r"(\d+)\. ([a-o]\d+) ")


def random_moves(random: Random) -> list[str]:
    """Up to sixty moves that do not end the round."""
    position = Position.empty()
    for point in random.sample(all_points(position.size), 60):
        after = position.play(point)
        if not after.outcome:
            position = after
    return list(map(str, position.moves))


def type_for_a_while(session: PtySession, moves: list[str], random: Random) -> None:
    unsent = deque(moves)
    end = time.monotonic() + random.uniform(0, 0.8)
    while (seconds_left := end - time.monotonic()) > 0:
        if random.random() < 0.3 and unsent:
            session.send(f"{unsent.popleft()}\r")
        session.read(min(seconds_left, random.uniform(0, 0.03)))


def play_until_killed(home: Path, moves: list[str], random: Random) -> int:
    """Returns the number of moves that the app had shown."""
    with PtySession([*GOMOKU, "play", "--clock", "5+3"], home) as session:
        session.wait_for("to move")
        session.send(f"{moves[0]}\r")
        session.wait_for("1 move")
        type_for_a_while(session, moves[1:], random)
        session.process.send_signal(random.choice([signal.SIGKILL, signal.SIGHUP]))
        session.wait_for_exit()
        return max(int(number) for number, _point in _LISTED_MOVE.findall(session.text))


def count_stored(home: Path, moves: list[str]) -> int:
    """The moves of the latest match, or 0 if they differ from those typed."""
    with closing(Database(home / "games.db")) as database:
        history = History(database)
        [entry] = history.entries(1)
        match = history.load(entry.id)
    stored = [str(move) for move in match.round.position.moves]
    return len(stored) if stored == moves[: len(stored)] else 0


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=DEFAULT_KILLS)
    kills = parser.parse_args().kills
    random = Random(1)
    total_shown = 0
    total_lost = 0
    with tempfile.TemporaryDirectory() as home:
        for _kill in range(kills):
            moves = random_moves(random)
            shown = play_until_killed(Path(home), moves, random)
            stored = count_stored(Path(home), moves)
            total_shown += shown
            total_lost += max(0, shown - stored)
    print(f"{kills} kills, {total_shown} moves shown, {total_lost} lost")
    sys.exit(1 if total_lost else 0)


if __name__ == "__main__":
    main()

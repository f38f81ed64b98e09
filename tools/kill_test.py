"""Kill the app at random moments while moves pour in, and count the shown moves that are lost."""

import re
import signal
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from gomoku_tui import Position
from gomoku_tui.core.point import all_points
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from tools.pty_session import GOMOKU, PtySession

KILLS = 200
_LISTED_MOVE = re.compile(r"(\d+)\. ([a-o]\d+) ")


def quiet_game(random: Random) -> list[str]:
    """Sixty moves that do not end the round."""
    position = Position.empty()
    for point in random.sample(all_points(position.size), 60):
        if not (after := position.play(point)).outcome:
            position = after
    return list(map(str, position.moves))


def shown_and_stored(home: Path, random: Random) -> tuple[int, int]:
    moves = quiet_game(random)
    with PtySession([*GOMOKU, "play", "--clock", "5+3"], home) as session:
        session.wait_for("to move")
        session.send(f"{moves[0].upper()}\r")
        session.wait_for("1 move")
        unsent, doom = iter(moves[1:]), time.monotonic() + random.uniform(0, 0.8)
        while (left := doom - time.monotonic()) > 0:
            if random.random() < 0.3 and (move := next(unsent, None)):
                session.send(f"{move.upper()}\r")
            session.read(min(left, random.uniform(0, 0.03)))
        session.process.send_signal(random.choice([signal.SIGKILL, signal.SIGHUP]))
        session.wait_for_exit()
        shown = max(int(number) for number, _ in _LISTED_MOVE.findall(session.text))
    with closing(Database(home / "games.db")) as database:
        history = History(database)
        stored = list(map(str, history.load(history.entries(1)[0].id).round.position.moves))
    return shown, len(stored) if stored == moves[: len(stored)] else 0


def main() -> None:
    random = Random(1)
    with tempfile.TemporaryDirectory() as name:
        results = [shown_and_stored(Path(name), random) for _ in range(KILLS)]
    lost = sum(max(0, shown - stored) for shown, stored in results)
    print(f"{KILLS} kills, {sum(shown for shown, _ in results)} moves shown, {lost} lost")
    sys.exit(bool(lost))


if __name__ == "__main__":
    main()

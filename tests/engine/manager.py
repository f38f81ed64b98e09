import re
from queue import SimpleQueue
from threading import Thread

from gomoku_tui import Point
from gomoku_tui.engine.command_reader import CommandReader
from gomoku_tui.engine.protocol import Session

MOVE = re.compile(r"\d+,\d+")


class Manager:
    """Talks to an engine on a thread of this process."""

    def __init__(self):
        self.messages = []
        self._to_engine = SimpleQueue()
        self._from_engine = SimpleQueue()
        commands = CommandReader(iter(self._to_engine.get, None))
        session = Session(commands, self._from_engine.put)
        self._thread = Thread(target=session.run)
        self._thread.start()

    def send(self, *lines):
        for line in lines:
            self._to_engine.put(line)

    def ask(self, *lines):
        self.send(*lines)
        while (line := self._from_engine.get(timeout=60)).startswith("MESSAGE"):
            self.messages.append(line)
        return line

    def end(self):
        """Returns what the engine has said since its last answer."""
        self.send("END")
        self._thread.join()
        return [self._from_engine.get() for _line in range(self._from_engine.qsize())]

    def move_in(self, position, *options):
        rule = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 9}[position.rule]
        stones = [f"{x},{y},{colour[0]}" for (x, y), colour in position.stones.items()]
        assert self.ask(f"START {position.size}", f"INFO rule {rule}") == "OK"
        self.send(*(f"INFO {option}" for option in options))
        answer = self.ask(" ".join(["POSITION", position.to_move[0], *stones]), "BEGIN")
        if answer == "-1,-1":
            return "pass"
        x, y = answer.split(",")
        return Point(int(x), int(y))

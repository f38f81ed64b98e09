import asyncio

from rich.cells import cell_len
from textual import events
from textual._xterm_parser import XTermParser

from gomoku_tui import Point
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.game.screen import GameScreen
from tests.helpers import FRAME_SECONDS, until

ESCAPE = "\x1b"
CTRL_N = "\x0e"
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")


def typed(moves):
    return "".join(f"{move}\r" for move in moves.split())


class Player:
    """Uses the app as a person does: by what the terminal sends, and what the screen shows."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def game(self):
        return next(s for s in reversed(self.app.screen_stack) if isinstance(s, GameScreen))

    @property
    def moves(self):
        return " ".join(map(str, self.game.match.round.position.moves))

    @property
    def lines(self):
        with self.app._context():
            update = self.app.screen._compositor.render_update(
                full=True, screen_stack=self.app._background_screens
            )
        return ["".join(strip.text for strip in line) for line in update.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The text right of the board, unwrapped, and then all of the text on one line."""
        lines = self.lines
        panel = [line.split("│")[-2] for line in lines if line.count("│") > 1]
        return " ".join(" ".join([*panel, *lines]).replace("│", "").split())

    async def settle(self):
        for _ in range(3):
            handled = asyncio.Event()
            if self.app.call_later(handled.set) and not self.app._exit:
                await handled.wait()
                await self.pilot.pause(0)

    async def shown(self, text):
        """For what an engine or a server brings about."""
        try:
            await until(lambda: text in self.words, every=FRAME_SECONDS)
        except TimeoutError:
            raise AssertionError(self.text) from None
        await self.settle()

    async def send(self, *bursts):
        """Each burst arrives at once, as over a slow link."""
        for burst in bursts:
            keys = [events.Key("escape", None)] if burst == ESCAPE else XTermParser().feed(burst)
            for key in keys:
                self.app.post_message(key)
            await self.settle()

    async def click_at(self, x, y):
        await self.send(
            f"\x1b[<35;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"
        )

    async def click(self, label):
        """Click the lowest place on the screen that shows the label."""
        found = [(y, line) for y, line in enumerate(self.lines) if label in line]
        assert found, self.text
        y, line = found[-1]
        await self.click_at(cell_len(line[: line.index(label)]), y)

    def place_of(self, point):
        board = self.game.query_one(Board)
        region = board.geometry.region_of(Point.parse(point))
        return board.region.offset + region.offset + (region.width // 2, region.height // 2)

    async def click_points(self, points):
        for point in points.split():
            await self.click_at(*self.place_of(point))

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        self.app._check_resize()
        await self.settle()


class TerminalPlayer(Player):
    """Sends bytes to the app's own driver, and reads what that writes."""

    def __init__(self, pilot, terminal):
        super().__init__(pilot)
        self.terminal = terminal

    @property
    def lines(self):
        return self.terminal.text.splitlines()

    async def settle(self):
        written = None
        while written != len(self.terminal.written) or self.terminal.has_unread_input:
            written = len(self.terminal.written)
            await super().settle()

    async def send(self, *bursts):
        for burst in bursts:
            self.terminal.send("\x1b[27u" if burst == ESCAPE else burst)
            await self.settle()

    async def resize(self, width, height):
        self.terminal.resize((width, height))
        await until(lambda: self.app.screen.size == (width, height))
        await self.settle()

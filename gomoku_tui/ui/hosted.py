"""The app in a terminal at the far end of a connection, as one of many in a server's process.

Rich caches escape codes on styles that all apps share. So the process draws in truecolor, and each
app lowers its own colours.
"""

import asyncio
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final, Protocol, cast

from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Size

from gomoku_tui.ui.app import GomokuApp
from gomoku_tui.ui.routes import Route
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.textual_internals import DriverWithHooks, XTermParser

# The alternate screen, four modes of mouse reports, and bracketed paste.
_MODES: Final = (1049, 1000, 1003, 1015, 1006, 2004)
_ESCAPE_SECONDS: Final = 0.12  # A lone Escape is known only by the silence after it.
_RESIZE_COST: Final = 40  # In keys.
_TRUECOLOR_TERMS: Final = ("direct", "kitty", "alacritty", "ghostty", "wezterm", "foot")


class Terminal(Protocol):
    environment: Mapping[str, str]
    size: tuple[int, int]

    def write(self, text: str) -> None: ...

    async def read(self) -> str | None:
        """What was typed: nothing after a resize, and None when the visit is over."""

    async def pace(self, keys: int) -> None:
        """Waits if the terminal is taking more than its share of the server."""


class HostedApp(GomokuApp):
    def __init__(
        self, terminal: Terminal, services: Services, first_route: Route, **options: Any
    ) -> None:
        self.terminal = terminal
        super().__init__(services, first_route, **options)

    def get_driver_class(self) -> type[Driver]:
        return _ChannelDriver

    def adapt_to_terminal(self) -> int:
        environment = self.terminal.environment
        self.no_color = "NO_COLOR" in environment
        kind = environment.get("TERM", "")
        if environment.get("COLORTERM") in ("truecolor", "24bit") or kind.endswith(
            _TRUECOLOR_TERMS
        ):
            return 1 << 24
        colours = 256 if "256" in kind else 16
        self.add_line_filter(
            _FewerColours(ColorSystem.EIGHT_BIT if colours > 16 else ColorSystem.STANDARD)
        )
        return colours


class _FewerColours(LineFilter):
    def __init__(self, system: ColorSystem) -> None:
        super().__init__()
        self._system = system

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text, style and _lowered(style, self._system)) for text, style, _ in segments
        ]


@lru_cache(maxsize=4096)
def _lowered(style: Style, system: ColorSystem) -> Style:
    ink, ground = (each and each.downgrade(system) for each in (style.color, style.bgcolor))
    return style + Style.from_color(ink, ground)


class _ChannelDriver(DriverWithHooks):
    @property
    def _terminal(self) -> Terminal:
        return cast(HostedApp, self.app).terminal

    def write(self, data: str) -> None:
        self._terminal.write(data)

    def start_application_mode(self) -> None:
        self._known_size = self._terminal.size
        self.set_size(self._known_size)
        self.write("".join(f"\x1b[?{mode}h" for mode in _MODES) + "\x1b[?25l\x1b[?7l")
        self._reading = asyncio.create_task(self._read())

    def disable_input(self) -> None:
        self._reading.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.write("".join(f"\x1b[?{mode}l" for mode in _MODES[::-1]) + "\x1b[?25h\x1b[?7h")

    def send_message(self, message: Any) -> None:
        self.app.post_message(message)

    async def _read(self) -> None:
        parser, patience = XTermParser(), None
        try:
            while True:
                try:
                    async with asyncio.timeout(patience):
                        if (text := await self._terminal.read()) is None:
                            return
                    messages, patience = list(parser.feed(text)) if text else [], _ESCAPE_SECONDS
                except TimeoutError:
                    messages, patience = list(parser.tick()), None
                for message in messages:
                    if not isinstance(message, events.Resize):  # Only the channel tells the size.
                        self.process_message(message)
                await self._terminal.pace(1 + len(messages) + _RESIZE_COST * self._resized())
        finally:
            self.app.exit(return_code=self.app.return_code or 0)

    def _resized(self) -> bool:
        if self._known_size == (size := self._terminal.size):
            return False
        self._known_size = size
        self.set_size(size)
        self.send_message(events.Resize(Size(*size), Size(*size)))
        return True

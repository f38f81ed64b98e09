"""Connects Textual to a `Terminal`."""

import asyncio
from collections.abc import Iterable
from typing import Final, Protocol, cast

from textual import events
from textual.geometry import Offset, Size
from textual.message import Message
from textual.strip import Strip

from gomoku_tui.ui.terminal import probe
from gomoku_tui.ui.terminal.decoder import InputDecoder
from gomoku_tui.ui.terminal.output import Output
from gomoku_tui.ui.textual_internals import DriverWithHooks

_ESCAPE_SECONDS: Final = 0.12
_REDRAW_COST: Final = 40  # In keys.


class _Host(Protocol):
    """The app."""

    output: Output

    def use_abilities(self, abilities: probe.Abilities) -> None: ...

    def redraw(self) -> None: ...


class TerminalDriver(DriverWithHooks):
    @property
    def _host(self) -> _Host:
        return cast(_Host, self.app)

    def write(self, data: str) -> None:
        self._host.output.terminal.write(data)

    def draw(self, pieces: Iterable[tuple[Offset, Strip]], size: Size) -> None:
        if size == self._host.output.size:  # Otherwise a frame of the new size is on its way.
            self._host.output.draw(pieces, size.clamp_offset(self.app.cursor_position))

    def send_message(self, message: Message) -> None:
        self.app.post_message(message)

    def start_application_mode(self) -> None:
        self._host.output.open()
        self._known_size = self._host.output.size
        self.set_size(self._known_size)
        self._decoder = InputDecoder(self._host.output.terminal)
        self._reading = asyncio.create_task(self._read())

    def disable_input(self) -> None:
        self._reading.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._host.output.close()

    async def _read(self) -> None:
        """Until the terminal is gone, which ends the app."""
        terminal = self._host.output.terminal
        patience = None
        try:
            while True:
                try:
                    async with asyncio.timeout(patience):
                        data = await terminal.read()
                except TimeoutError:
                    self._deliver(self._decoder.after_silence())
                    patience = None
                    continue
                if data is None:
                    return
                patience = _ESCAPE_SECONDS
                await terminal.pace(self._take(data))
                await self._wait_until_handled()
        except Exception as error:
            self.report_crash(error)
        finally:
            self.app.exit(return_code=self.app.return_code or 0)

    async def _wait_until_handled(self) -> None:
        """Input waits in the terminal, which limits it, and not in the app's unlimited queue."""
        handled = asyncio.Event()
        if self.app.call_later(handled.set):
            await handled.wait()

    def _take(self, data: bytes) -> int:
        """Returns the work that it causes, in keys."""
        pictures = self._host.output.pictures
        abilities = self._decoder.abilities
        self._decoder.use_pixel_mouse(pictures.pixel_mouse if pictures else None)
        messages = self._decoder.feed(data)
        self._deliver(messages)
        cost = max(1, len(messages))
        if any(isinstance(message, events.AppFocus) for message in messages):
            self._host.output.restore_pictures()
            cost += _REDRAW_COST
        size = Size(*self._host.output.terminal.size)
        if not data or size != self._known_size:
            self._resize(size)
            cost += _REDRAW_COST
        if self._decoder.abilities != abilities:
            self._host.use_abilities(self._decoder.abilities)
            cost += _REDRAW_COST
        return cost

    def _deliver(self, messages: list[Message]) -> None:
        for message in messages:
            # Textual would take the focus from its widget while another window is in front.
            if not isinstance(message, events.AppFocus | events.AppBlur):
                self.process_message(message)

    def _resize(self, size: Size) -> None:
        self._known_size = size
        self.set_size(size)
        self.send_message(events.Resize(size, size))
        self._host.redraw()
        abilities = self._decoder.abilities
        if self._host.output.pictures or abilities.kitty or abilities.sixel:
            # The font may have changed.
            self.write(probe.SIZE_QUESTIONS)

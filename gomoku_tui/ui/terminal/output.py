"""All that is written to a terminal: its modes, the text that changed, and pictures over it."""

from collections.abc import Iterable
from typing import Final, Protocol

from rich.segment import Segment
from textual.geometry import Offset, Size

from gomoku_tui.ui.terminal.colours import colour_count
from gomoku_tui.ui.terminal.frame import Frame, move_to
from gomoku_tui.ui.terminal.interface import Terminal

# Private modes, by their numbers in xterm.
_LINE_WRAP: Final = 7
_CURSOR: Final = 25
_CLICKS: Final = 1000
_MOUSE_MOVES: Final = 1003
_FOCUS_REPORTS: Final = 1004
_CELL_MOUSE: Final = 1006
_PIXEL_MOUSE: Final = 1016
_ALTERNATE_SCREEN: Final = 1049
_PASTES: Final = 2004
_SYNCHRONISED: Final = 2026  # The terminal shows an update only when it is whole.
_MODES_ON: Final = (_ALTERNATE_SCREEN, _CLICKS, _MOUSE_MOVES, _CELL_MOUSE, _PASTES, _FOCUS_REPORTS)
_MODES_OFF: Final = (_CURSOR, _LINE_WRAP)

_LONG_UPDATE: Final = 1024
_PLAIN_PEN: Final = "\x1b[m"
CLEAR_SCREEN: Final = "\x1b[2J"
_USUAL_POINTER: Final = "\x1b]22;\x07"  # Textual changes the mouse pointer's shape.


class Pictures(Protocol):
    @property
    def pixel_mouse(self) -> Size | None:
        """The size of a cell, if the mouse must tell pixels."""

    def draw(self, frame: Frame) -> str:
        """What to write after the text, to bring the pictures up to date."""

    def mark_uncovered(self) -> None:
        """The window may have been hidden. The next `draw` sends what that can have lost."""

    def erase(self) -> str:
        """What to write to remove the pictures that text would not cover."""


class Output:
    def __init__(self, terminal: Terminal) -> None:
        self.colours = colour_count(terminal.environment)
        self.pictures: Pictures | None = None
        self.terminal = terminal
        self._frame = Frame(Size(*terminal.size), self.colours)
        self._cursor = Offset()
        self._is_open = False
        self._drawn_size = self.size

    @property
    def size(self) -> Size:
        return self._frame.size

    def open(self) -> None:
        self._is_open = True
        self.terminal.write(_turn_on(*_MODES_ON) + _turn_off(*_MODES_OFF))
        self._start_frame()

    def close(self) -> None:
        self._remove_pictures()
        self.terminal.write(_USUAL_POINTER + _PLAIN_PEN)
        self.terminal.write(_turn_off(*reversed(_MODES_ON)) + _turn_on(*_MODES_OFF))
        self._is_open = False

    def start_afresh(self, pictures: Pictures | None) -> None:
        """Forget what the terminal shows. The app must then draw everything."""
        self._remove_pictures()
        self.pictures = pictures
        self._start_frame()

    def draw(self, pieces: Iterable[tuple[Offset, Iterable[Segment]]], cursor: Offset) -> None:
        if not self._is_open:
            return
        update = self._frame.update(pieces)
        if self._drawn_size != self.size:  # tmux keeps half of a wide character that a resize cut.
            self._drawn_size = self.size
            update = CLEAR_SCREEN + update
        if self.pictures:
            update += self.pictures.draw(self._frame)
        if update or cursor != self._cursor:
            self._cursor = cursor
            update += move_to(*cursor)  # An input method shows its choices there.
        if len(update) > _LONG_UPDATE:
            update = _turn_on(_SYNCHRONISED) + update + _turn_off(_SYNCHRONISED)
        if update:
            self.terminal.write(update)

    def restore_pictures(self) -> None:
        if self.pictures:
            self.pictures.mark_uncovered()
            self.draw([], self._cursor)

    def _start_frame(self) -> None:
        self._frame = Frame(Size(*self.terminal.size), self.colours)
        if self._is_open and self.pictures and self.pictures.pixel_mouse:
            self.terminal.write(_turn_on(_PIXEL_MOUSE))

    def _remove_pictures(self) -> None:
        if self._is_open and self.pictures:
            self.terminal.write(self.pictures.erase())
            if self.pictures.pixel_mouse:
                self.terminal.write(_turn_off(_PIXEL_MOUSE) + _turn_on(_CELL_MOUSE))


def _turn_on(*modes: int) -> str:
    return "".join(f"\x1b[?{mode}h" for mode in modes)


def _turn_off(*modes: int) -> str:
    return "".join(f"\x1b[?{mode}l" for mode in modes)

"""Turns what a terminal sends into keys, mouse events and its answers to our questions."""

import codecs
import re
from itertools import zip_longest
from typing import Final

from textual import events
from textual.geometry import Size
from textual.message import Message

from gomoku_tui.ui.terminal import probe
from gomoku_tui.ui.terminal.interface import Terminal
from gomoku_tui.ui.textual_internals import InputParser

_ESCAPE: Final = b"\x1b"
_UNFINISHED: Final = re.compile(
    rb"\x1b(\[M.{0,2}|\[[0-?]{0,200}[ -/]?|O|_|_G[^\x1b]{0,200}\x1b?)?\Z", re.DOTALL
)
# Its three bytes are numbers plus 32. They are not text: from column 96 on they are not UTF-8.
_OLD_MOUSE_REPORT: Final = re.compile(rb"\x1b\[M(...)", re.DOTALL)
_RELEASED: Final = 3
_BUTTON_BITS: Final = 0b1100011  # Without those of Shift, Alt and Ctrl.
_MOUSE_REPORT: Final = re.compile(rb"\x1b\[<(\d{1,5});-?\d+;-?\d+[Mm]")
_SIDE_BUTTON_BIT: Final = 128
_LEFT_WINDOW_BIT: Final = 256  # kitty's own.
_MOVE_TO_CORNER: Final = b"\x1b[<35;1;1M"


class InputDecoder:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self.abilities = probe.Abilities()
        self._answered = self.abilities  # So far. They count once the last answer is in.
        self._held = b""
        self._text_decoder = codecs.getincrementaldecoder(terminal.encoding)("replace")
        self._parser = InputParser()

    def use_pixel_mouse(self, cell: Size | None) -> None:
        self._parser.use_pixel_mouse(cell)

    def feed(self, data: bytes) -> list[Message]:
        text = self._text_decoder.decode(self._whole_sequences(data))
        text = probe.ANSWER.sub(self._take_answer, text)
        if not text:
            return []
        messages = list(self._parser.feed(text))
        return [
            message
            for message, following in zip_longest(messages, messages[1:])
            if _is_wanted(message, following)
        ]

    def after_silence(self) -> list[Message]:
        """A lone Escape is known only by the silence after it."""
        messages = list(self._parser.tick())
        if self._held == _ESCAPE:
            self._held = b""
            messages.append(events.Key("escape", "\x1b"))
        return messages

    def _whole_sequences(self, data: bytes) -> bytes:
        data = _OLD_MOUSE_REPORT.sub(_new_mouse_report, self._held + data)
        data = _MOUSE_REPORT.sub(_usual_mouse_report, data)
        unfinished = _UNFINISHED.search(data)
        self._held = unfinished[0] if unfinished else b""
        return data.removesuffix(self._held)

    def _take_answer(self, answer: re.Match[str]) -> str:
        self._answered = self._answered.with_answer(answer, Size(*self._terminal.size))
        if probe.is_last(answer):
            self.abilities = self._answered
        return ""


def _is_wanted(message: Message, following: Message | None) -> bool:
    if isinstance(message, events.MouseMove):
        return not isinstance(following, events.MouseMove)
    return not isinstance(message, events.Resize)  # The terminal's `size` tells that.


def _new_mouse_report(old: re.Match[bytes]) -> bytes:
    button, x, y = (byte - 32 for byte in old[1])
    if min(button, x - 1, y - 1) < 0:  # Beyond column or row 223.
        return b""
    if button & _BUTTON_BITS == _RELEASED:  # It does not say which button.
        return b"\x1b[<0;%d;%dm" % (x, y)
    return b"\x1b[<%d;%d;%dM" % (button, x, y)


def _usual_mouse_report(report: re.Match[bytes]) -> bytes:
    """Textual ignores both bits, so it would take the Back button for the left one."""
    button = int(report[1])
    if button & _LEFT_WINDOW_BIT:
        return _MOVE_TO_CORNER
    return b"" if button & _SIDE_BUTTON_BIT else report[0]

"""Sends the club's state to the clients in the lobby: all of it at first, then what has changed."""

from collections.abc import Callable
from typing import Final

import msgspec

from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import codec, wire
from gomoku_tui.server.attendance import Send
from gomoku_tui.server.delayed_call import DelayedCall
from gomoku_tui.server.identity import Visitor

_DELAY_MS: Final = 500  # Changes are gathered for this long.

Lines = dict[str, bytes]  # By topic.


class NewsPublisher:
    def __init__(
        self,
        shared_topics: Callable[[], dict[str, object]],
        agenda_of: Callable[[Visitor], object],
        time_source: TimeSource,
    ) -> None:
        self._shared_topics = shared_topics
        self._agenda_of = agenda_of
        self._subscribers: dict[Send, tuple[Visitor, Lines]] = {}  # With what each was last sent.
        self._shared_lines: Lines = {}  # Empty after a change.
        self._publication = DelayedCall(time_source, _DELAY_MS, self._publish)

    def subscribe(self, send: Send, visitor: Visitor) -> None:
        self._subscribers[send] = (visitor, {})
        self._send_changes(send)

    def unsubscribe(self, send: Send) -> None:
        self._subscribers.pop(send, None)

    def publish_soon(self) -> None:
        self._shared_lines = {}
        if self._subscribers:
            self._publication.schedule()

    def stop(self) -> None:
        self._publication.cancel()

    def _publish(self) -> None:
        for send in list(self._subscribers):
            self._send_changes(send)

    def _send_changes(self, send: Send) -> None:
        visitor, sent = self._subscribers[send]
        self._shared_lines = self._shared_lines or _lines_of(self._shared_topics())
        # The agenda comes first, because it says whose chat lines to hide.
        lines = _lines_of({"agenda": self._agenda_of(visitor)}) | self._shared_lines
        for topic, line in lines.items():
            if line != sent.get(topic):
                sent[topic] = line
                send(line)


def _lines_of(topics: dict[str, object]) -> Lines:
    return {
        topic: codec.encode(wire.News(topic, msgspec.Raw(msgspec.json.encode(value))))
        for topic, value in topics.items()
    }

"""The client's side of a server's club."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Final, get_type_hints

import msgspec

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.text import clean_text
from gomoku_tui.protocol import wire
from gomoku_tui.protocol.club_access import Answer
from gomoku_tui.protocol.club_answers import ClubState
from gomoku_tui.protocol.club_requests import ClubRequest

_TOPIC_TYPES: Final = get_type_hints(ClubState, include_extras=True)


class RemoteClub:
    def __init__(self, request: Callable[[wire.Request], Awaitable[wire.Message | None]]) -> None:
        self.state = ClubState()
        self.listeners: list[Callable[[], object]] = []
        self.on_seated: Callable[[str], object] = lambda code: None
        self._request = request

    async def ask(self, request: ClubRequest, answer_type: type[Answer]) -> Answer:
        result = await self._request(request)
        if not isinstance(result, wire.Result):
            raise Refusal(Reason.BAD_REQUEST)
        return _read(result.value, answer_type)

    def on_news(self, news: wire.News) -> None:
        """What this release cannot read is skipped."""
        if news.topic not in _TOPIC_TYPES:
            return
        with suppress(Refusal):
            setattr(self.state, news.topic, _read(news.value, _TOPIC_TYPES[news.topic]))
        for listener in list(self.listeners):
            listener()


def _read(encoded: msgspec.Raw, value_type: type[Answer]) -> Answer:
    try:
        return msgspec.convert(_cleaned(msgspec.json.decode(encoded)), value_type)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(Reason.MISSING_FEATURE) from error


def _cleaned(value: Any) -> Any:
    match value:
        case str():
            return clean_text(value)
        case list():
            return list(map(_cleaned, value))
        case dict():
            return {key: _cleaned(each) for key, each in value.items()}
    return value

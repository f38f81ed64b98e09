"""The requests that a client has made, until the server answers them."""

import asyncio
from itertools import count
from typing import NamedTuple

from gomoku_tui.core.refusal import Refusal
from gomoku_tui.protocol import wire

Answer = asyncio.Future[wire.Message | None]  # None stands for a plain `ok`.


class _Pending(NamedTuple):
    request: wire.Request
    answer: Answer


class PendingRequests:
    def __init__(self) -> None:
        self._ids = count(1)
        self._by_id: dict[int | None, _Pending] = {}

    @property
    def requests(self) -> list[wire.Request]:
        return [pending.request for pending in self._by_id.values()]

    def add(self, request: wire.Request) -> Answer:
        """Gives the request an id, which is never 0."""
        request.id = next(self._ids)
        answer: Answer = asyncio.get_running_loop().create_future()
        self._by_id[request.id] = _Pending(request, answer)
        return answer

    def answer(self, request_id: int | None, answer: Refusal | wire.Message | None) -> None:
        pending = self._by_id.pop(request_id, None)
        if not pending or pending.answer.cancelled():
            return
        if isinstance(answer, Refusal):
            pending.answer.set_exception(answer)
        else:
            pending.answer.set_result(answer)

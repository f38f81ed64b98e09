"""The matches that a server holds for this player."""

from collections.abc import Awaitable, Callable

from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.play.lobby import PastPage
from gomoku_tui.protocol import match_codec, wire
from gomoku_tui.protocol.codec import WireError
from gomoku_tui.protocol.past_games import entry_from_wire
from gomoku_tui.storage.search import PageEnd


class RemoteHistory:
    def __init__(self, ask: Callable[[wire.Request], Awaitable[wire.Message | None]]) -> None:
        self._ask = ask

    async def page(self, after: PageEnd | None) -> PastPage:
        answer = await self._ask(wire.History((after.played, after.id) if after else None))
        if not isinstance(answer, wire.Past):
            raise Refusal(Reason.BAD_REQUEST)
        entries = [entry for entry in map(entry_from_wire, answer.matches) if entry]
        if not answer.more or not answer.matches:
            return PastPage(entries, None)
        last = answer.matches[-1]
        return PastPage(entries, PageEnd(last.played, last.match))

    async def load(self, match_id: int, name: str = "") -> Match:
        answer = await self._ask(wire.Recall(match_id, name))
        if not isinstance(answer, wire.Recalled):
            raise Refusal(Reason.BAD_REQUEST)
        try:
            return match_codec.match_from_wire(answer.match)
        except WireError as error:
            raise Refusal(Reason.MISSING_FEATURE) from error

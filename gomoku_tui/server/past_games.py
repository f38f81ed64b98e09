"""Answers `history` and `recall`, from the matches that the server holds for one visitor."""

from typing import Final

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.protocol import codec, features, match_codec, wire
from gomoku_tui.protocol.features import Features
from gomoku_tui.protocol.past_games import entry_to_wire
from gomoku_tui.server.log import log, log_storage_problem
from gomoku_tui.storage.history import History
from gomoku_tui.storage.problems import ProblemKind, StorageError
from gomoku_tui.storage.search import PageEnd

PAGE_SIZE: Final = 50


async def answer_from_history(
    history: History, request: wire.HistoryRequest, client_features: Features
) -> list[wire.Message]:
    """The answer with its `ok`, or a refusal."""
    try:
        answer = await history.thread.run(_read, history, request, client_features)
    except Refusal as refusal:
        return [codec.refusal_to_wire(request.id, refusal)]
    except StorageError as error:
        if error.problem.kind is ProblemKind.MATCH_UNREADABLE:
            return [codec.bad_request(request.id, "you have no such match")]
        log_storage_problem(error.problem)
    except Exception:
        log.exception("A request failed.")
    else:
        return [answer] if request.id is None else [answer, wire.Ok(request.id)]
    return [codec.refusal_to_wire(request.id, Refusal(Reason.SERVER_ERROR))]


def _read(
    history: History, request: wire.HistoryRequest, client_features: Features
) -> wire.Message:
    if isinstance(request, wire.Recall):
        match = history.load(request.match)
        features.require(match.setup, client_features)
        return wire.Recalled(request.id, match_codec.match_to_wire(match))
    after = PageEnd(*request.after) if request.after else None
    entries = history.entries(PAGE_SIZE + 1, after=after)
    matches = [entry_to_wire(entry) for entry in entries[:PAGE_SIZE]]
    return wire.Past(request.id, matches, more=len(entries) > PAGE_SIZE)

"""Answers the requests that wait for the database: the club's, `history` and `recall`."""

from typing import Final

import msgspec

from gomoku_tui.core.refusal import Refusal
from gomoku_tui.protocol import codec, features, match_codec, wire
from gomoku_tui.protocol.club_requests import AnyClubRequest
from gomoku_tui.protocol.codec import WireError
from gomoku_tui.protocol.features import Features
from gomoku_tui.protocol.past_games import entry_to_wire
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.log import errors_as_refusals
from gomoku_tui.storage.problems import ProblemKind, StorageError
from gomoku_tui.storage.search import PageEnd

PAGE_SIZE: Final = 50

AwaitedRequest = wire.HistoryRequest | AnyClubRequest


async def answer_to(
    club: Club, visitor: Visitor, request: AwaitedRequest, client_features: Features
) -> list[wire.Message]:
    """The answer with its `ok`, or a refusal."""
    try:
        with errors_as_refusals():
            answer = await _answer(club, visitor, request, client_features)
    except Refusal as refusal:
        return [codec.refusal_to_wire(request.id, refusal)]
    except WireError as error:
        return [codec.bad_request(request.id, str(error))]
    return [answer] if request.id is None else [answer, wire.Ok(request.id)]


async def _answer(
    club: Club, visitor: Visitor, request: AwaitedRequest, client_features: Features
) -> wire.Message:
    if isinstance(request, wire.History):
        return await _past(club, visitor, request)
    if isinstance(request, wire.Recall):
        return await _recall(club, visitor, request, client_features)
    value = await club.answer(visitor, request)
    return wire.Result(request.id, msgspec.Raw(msgspec.json.encode(value)))


async def _past(club: Club, visitor: Visitor, request: wire.History) -> wire.Past:
    history = club.store.history_of(visitor.id)
    after = PageEnd(*request.after) if request.after else None
    entries = await history.thread.run(history.entries, PAGE_SIZE + 1, after=after)
    matches = [entry_to_wire(entry) for entry in entries[:PAGE_SIZE]]
    return wire.Past(request.id, matches, more=len(entries) > PAGE_SIZE)


async def _recall(
    club: Club, visitor: Visitor, request: wire.Recall, client_features: Features
) -> wire.Recalled:
    owner = club.accounts.id_of(request.name) if request.name else visitor.id
    history = club.store.history_seen_by(visitor.id, owner)
    try:
        match = await history.thread.run(history.load, request.match)
    except StorageError as error:
        if error.problem.kind is ProblemKind.MATCH_UNREADABLE:
            raise WireError("you have no such match") from error
        raise
    features.require(match.setup, client_features)
    return wire.Recalled(request.id, match_codec.match_to_wire(match))

"""Runs one command, and prints its answer."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextvars import copy_context
from datetime import datetime
from typing import Final

import msgspec

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.text import clean_text
from gomoku_tui.i18n.language import locale_language, use_language
from gomoku_tui.i18n.network import network_error_text
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol import codec
from gomoku_tui.protocol.codec import WireError
from gomoku_tui.server.admission import Admit
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.commands.options import HelpWanted, UsageError
from gomoku_tui.server.commands.output import lines_of
from gomoku_tui.server.commands.parser import parse_request, wants_json
from gomoku_tui.server.identity import Visitor

_REFUSED: Final = 1
_USAGE_ERROR: Final = 2


class CommandRunner:
    def __init__(
        self,
        club: Club,
        line: str,
        environment: Mapping[str, str],
        write: Callable[[str], Awaitable[None]],
        write_error: Callable[[str], None],
    ) -> None:
        """`write` waits while the client is behind with its reading."""
        self._club = club
        self._line = line
        self._as_json = wants_json(line)
        self._write = write
        self._write_error = write_error
        # Only the words are made in the visitor's language. The club logs in the server's.
        self._localised = copy_context()
        self._localised.run(use_language, locale_language({"LANG": "C", **environment}))

    async def run(self, admit: Admit) -> int:
        """Returns the exit status."""
        try:
            if len(self._line.encode(errors="replace")) > self._club.limits.max_message_bytes:
                raise NetworkError(NetworkErrorKind.MESSAGE_TOO_LONG)
            now = datetime.fromtimestamp(self._club.store.history.unix_time())
            request = self._localised.run(parse_request, self._line, now)
            await self._print_answer(admit(""), request)
        except HelpWanted as help:
            await self._write(f"{help}\n")
        except (UsageError, WireError) as error:
            await self._refuse(Reason.BAD_REQUEST, str(error))
            return _USAGE_ERROR
        except NetworkError as error:
            await self._refuse(error.kind, self._localised.run(network_error_text, error))
            return _REFUSED
        except Refusal as refusal:
            await self._refuse(refusal.reason, self._localised.run(refusal_text, refusal))
            return _REFUSED
        return 0

    async def _refuse(self, cause: Reason | NetworkErrorKind, text: str) -> None:
        self._write_error(f"{clean_text(text)}\n")
        if self._as_json:
            await self._print({"refused": codec.code_of(cause)})

    async def _print_answer(self, visitor: Visitor, request: requests.AnyClubRequest) -> None:
        if isinstance(request, requests.Games) and not self._as_json:
            async for games in self._pages(visitor, request):
                await self._write("".join(f"{game}\n" for game in games))
        elif isinstance(request, requests.Games | requests.Ratings):
            await self._print([row async for page in self._pages(visitor, request) for row in page])
        else:
            await self._print(await self._club.answer(visitor, request))

    async def _pages(
        self, visitor: Visitor, request: requests.Games | requests.Ratings
    ) -> AsyncIterator[list[object]]:
        while True:
            page = await self._club.answer(visitor, request)
            if isinstance(request, requests.Games):
                assert isinstance(page, answers.Games)
                yield list(page.sgf)
                if page.next is None:
                    return
                request.after = page.next
            else:
                assert isinstance(page, list)
                yield page
                if len(page) < requests.RATINGS_PER_PAGE:
                    return
                request.offset += len(page)
            while wait_ms := self._club.wait_before(visitor):
                await self._club.time_source.sleep(wait_ms)

    async def _print(self, answer: object) -> None:
        if self._as_json:
            lines = [msgspec.json.encode({} if answer is None else answer).decode()]
        else:  # On a thread, because a long table would hold up the games.
            lines = await asyncio.to_thread(self._localised.run, lines_of, answer)
        await self._write("".join(f"{line}\n" for line in lines))

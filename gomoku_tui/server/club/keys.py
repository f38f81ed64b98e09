"""Adds a key to an account by a link code, and removes one."""

from collections.abc import Callable
from typing import Final, NamedTuple

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.play.lobby import NetworkErrorKind, normalize_code
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.server import identity
from gomoku_tui.server.club.accounts import Account, Accounts
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.log import log
from gomoku_tui.server.online import OnlineVisitors
from gomoku_tui.storage.server_store import ServerStore

MAX_KEYS: Final = 20
_CODE_LENGTH: Final = 10
_CODE_MINUTES: Final = 10


class _Offer(NamedTuple):
    account: Account
    by_key: str
    expires: int


class Keys:
    """Each method may raise `Refusal`."""

    def __init__(
        self,
        store: ServerStore,
        accounts: Accounts,
        online: OnlineVisitors,
        time_source: TimeSource,
        is_in_play: Callable[[str], bool],
    ) -> None:
        self._store = store
        self._accounts = accounts
        self._online = online
        self._time_source = time_source
        self._is_in_play = is_in_play
        self._offers: dict[str, _Offer] = {}  # By code. One for an account.

    def of(self, visitor: Visitor) -> list[answers.Key]:
        return [answers.Key(key, key == visitor.key) for key in self._accounts.of(visitor).keys]

    def new_code(self, visitor: Visitor) -> answers.LinkCode:
        account = self._accounts.of(visitor)
        if len(account.keys) >= MAX_KEYS:
            raise Refusal(Reason.LIMIT_REACHED)
        self._offers = {
            code: offer
            for code, offer in self._offers.items()
            if self._is_valid(offer) and offer.account is not account
        }
        code = identity.new_code(_CODE_LENGTH)
        expires = self._time_source.now() + _CODE_MINUTES * 60_000
        self._offers[code] = _Offer(account, visitor.key, expires)
        return answers.LinkCode(code, _CODE_MINUTES)

    def link(self, visitor: Visitor, code: str) -> answers.Identity:
        """An account's last key brings its games, and the ratings that the new one lacks."""
        old = self._accounts.of(visitor)
        code = normalize_code(code)
        offer = self._offers.get(code)
        if not offer or not self._is_valid(offer):
            raise Refusal(Reason.BAD_LINK_CODE)
        new = offer.account
        if new is old:
            raise Refusal(Reason.YOURSELF)
        is_last_key = len(old.keys) == 1
        if is_last_key and self._is_in_play(old.id):
            raise Refusal(Reason.ACCOUNT_IN_PLAY)
        del self._offers[code]

        # In this order, a kill between two writes leaves no games that no key leads to.
        if is_last_key:
            self._store.hand_over(old.id, new.id, identity.fold_name(new.name))
            new.remember_names(*old.former_names, old.name)
        self._accounts.remove_key(old, visitor.key)
        new.keys.append(visitor.key)
        new.muted |= old.muted
        self._accounts.save(new)
        log.info(f"{new.name} has linked the key {visitor.key}")
        self._online.dismiss(old.id, NetworkErrorKind.RELINKED, visitor.key)
        return answers.Identity(new.name, visitor.is_admin, guest=False)

    def unlink(self, visitor: Visitor, key: str) -> None:
        account = self._accounts.of(visitor)
        if key not in account.keys:
            raise Refusal(Reason.NO_SUCH_KEY)
        if key == visitor.key:
            raise Refusal(Reason.KEY_IN_USE)
        self._accounts.remove_key(account, key)
        log.info(f"{account.name} has removed the key {key}")
        self._online.dismiss(account.id, NetworkErrorKind.KEY_REMOVED, key)

    def _is_valid(self, offer: _Offer) -> bool:
        """A stolen key's code must not outlast its removal."""
        is_trusted = offer.by_key in offer.account.keys and not offer.account.banned
        return is_trusted and self._time_source.now() < offer.expires

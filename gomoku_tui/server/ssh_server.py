"""The SSH server: who gets in, and for how long. What it does not allow, asyncssh refuses."""

import asyncio
import logging
from collections import Counter
from typing import Final

import asyncssh

from gomoku_tui.core.text import clean_text
from gomoku_tui.play.lobby import NetworkErrorKind
from gomoku_tui.protocol import wire
from gomoku_tui.server.channel import RunApp, Session
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.room_registry import RoomRegistry

_MOST_BEING_REFUSED: Final = 50  # Giving the reason takes a key exchange. Beyond this, none is.
_KEEPALIVE_SECONDS: Final = 10
_PARTING_MS: Final = 2000
_log = logging.getLogger("gomoku")


class Server:
    def __init__(
        self, registry: RoomRegistry, run_app: RunApp, allowed: asyncssh.SSHAuthorizedKeys | None
    ) -> None:
        self.registry = registry
        self.run_app = run_app
        self.allowed = allowed
        self.connections: set[_Connection] = set()
        self.addresses: Counter[str] = Counter()  # Of the connections that were let in.
        self.apps: set[asyncio.Task[None]] = set()

    async def listen(self, host: str, port: int, key: asyncssh.SSHKey) -> int:
        """Returns the port. Raises `OSError`."""
        self._listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: _Connection(self),
            server_host_keys=[key],
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            gss_host=None,
            config=None,
            backlog=1024,
            encryption_algs=wire.CIPHERS,
            compression_algs=["none"],
            login_timeout=self.registry.limits.login_seconds,
            keepalive_interval=_KEEPALIVE_SECONDS,
            keepalive_count_max=2,
        )
        return self._listener.get_port()

    async def stop(self) -> None:
        """Every app ends first, so that it leaves its terminal clean."""
        self._listener.close()
        self.registry.stop()
        connections = list(self.connections)
        for connection in connections:
            connection.dismiss(NetworkErrorKind.STOPPING)
        endings = [asyncio.create_task(each.ssh.wait_closed()) for each in connections]
        if endings or self.apps:
            await asyncio.wait([*endings, *self.apps], timeout=_PARTING_MS / 1000)
        for connection in connections:
            connection.ssh.abort()


class _Connection(asyncssh.SSHServer):
    def __init__(self, server: Server) -> None:
        self._server = server
        self._time_source = server.registry.time_source
        self._limits = server.registry.limits
        self._key = ""
        self._refusal = ""
        self._visitor: Visitor | None = None
        self._session: Session | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        server = self._server
        self.ssh, self._address = conn, (conn.get_extra_info("peername") or ["?"])[0]
        self._timer = self._time_source.call_later(
            self._limits.login_seconds * 1000, self._check_idle
        )
        if (let_in := server.addresses.total()) >= self._limits.max_connections:
            self._refusal = "The server is full. Try again later."
        elif server.addresses[self._address] >= self._limits.max_per_address:
            self._refusal = "There are too many connections from your address."
        else:
            server.addresses[self._address] += 1
        if self._refusal and len(server.connections) - let_in >= _MOST_BEING_REFUSED:
            asyncio.get_running_loop().call_soon(conn.abort)
        server.connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._server.connections.discard(self)
        if not self._refusal:
            self._server.addresses -= Counter([self._address])
        _log.info(f"{self._address}: {self._refusal or 'disconnected'}")

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is only offered. Each later attempt overwrites it."""
        self._key, allowed = key.get_fingerprint(), self._server.allowed
        welcome = not allowed or allowed.validate(key, self._address, self._address) is not None
        return self._has_room() and welcome

    def kbdint_auth_supported(self) -> bool:
        return not self._server.allowed

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._key = ""
        return self._has_room() and not self._server.allowed

    def session_requested(self) -> Session | bool:
        """One at a time, so that a limit on connections is one on everything."""
        if self._session and not self._session.over:
            return False
        server = self._server
        self._session = Session(server.registry, self._admit, server.run_app, server.apps)
        return self._session

    def dismiss(self, kind: NetworkErrorKind) -> None:
        if self._session and not self._session.over:
            self._session.dismiss(kind)
            self._timer.cancel()
            self._timer = self._time_source.call_later(_PARTING_MS, self.ssh.abort)
        else:
            self.ssh.close()

    def _has_room(self) -> bool:
        """Asked at each way in, since asyncssh skips `begin_auth` for an empty name."""
        if self._refusal:
            self.ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
        return not self._refusal

    def _admit(self, rejoin_code: str) -> Visitor:
        visitor = self._server.registry.admission.admit(
            self._key, self.ssh.get_extra_info("username"), rejoin_code
        )
        _log.info(f"{self._address}: {clean_text(visitor.name)} connected ({self._key or 'guest'})")
        self._visitor = visitor
        return visitor

    def _check_idle(self) -> None:
        match = self._server.registry.match_of(self._visitor) if self._visitor else None
        if self._session and match and match.clock_running:  # The clock limits this wait.
            self._session.heard = self._time_source.now()
        idle = self._time_source.now() - self._session.heard if self._session else None
        if idle is None or (left := self._limits.idle_seconds * 1000 - idle) <= 0:
            self.dismiss(NetworkErrorKind.IDLE)
        else:
            self._timer = self._time_source.call_later(left, self._check_idle)

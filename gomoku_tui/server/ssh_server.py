"""The SSH server: who gets in, and for how long. asyncssh refuses whatever this does not allow."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import Final

import asyncssh

from gomoku_tui.core.text import clean_text
from gomoku_tui.play.lobby import NetworkErrorKind
from gomoku_tui.play.time_source import Timer
from gomoku_tui.protocol import wire
from gomoku_tui.server.authorized_keys import AuthorizedKeys, Permissions
from gomoku_tui.server.channel import Channel, RunApp
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.log import log

# Giving the reason for a refusal takes a key exchange. Beyond this many at once, none is given.
_MAX_REFUSALS_AT_ONCE: Final = 50
_KEEPALIVE_SECONDS: Final = 10
# All that an app or a command reads. By default asyncssh keeps any number of variables.
_ACCEPTED_VARIABLES: Final = (
    *("LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"),
    *("COLORTERM", "NO_COLOR", "STY", "TMUX"),
)
_CLOSE_TIMEOUT_MS: Final = 2000


class SshServer:
    def __init__(
        self,
        club: Club,
        run_app: RunApp,
        authorized_keys: AuthorizedKeys | None,
        admin_keys: Sequence[AuthorizedKeys] = (),
    ) -> None:
        """With `authorized_keys` the server is private: it lets in only those, and the admins."""
        self.club = club
        self.admin_keys = admin_keys
        self.run_app = run_app
        self.authorized_keys = authorized_keys
        self.connections: set[_Connection] = set()
        self.accepted_by_address: Counter[str] = Counter()
        self.app_tasks: set[asyncio.Task[None]] = set()

    async def listen(self, host: str, port: int, host_key: asyncssh.SSHKey) -> int:
        """Returns the port. Raises `OSError`."""
        self._listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: _Connection(self),
            server_host_keys=[host_key],
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            accept_env=_ACCEPTED_VARIABLES,
            max_sessions=1,  # So the limit on connections also limits channels.
            gss_host=None,
            config=None,
            backlog=1024,
            encryption_algs=wire.CIPHERS,
            compression_algs=None,
            login_timeout=self.club.limits.login_seconds,
            # Our own limits apply. asyncssh's would drop players who return together after a
            # restart, and those whose agent offers many keys.
            max_startups=None,
            max_auth_tries=None,
            keepalive_interval=_KEEPALIVE_SECONDS,
            keepalive_count_max=2,
        )
        # `get_port` gives 0 if a name has several addresses, and port 0 gave each another port.
        first_address = self._listener.get_addresses()[0]
        return int(first_address[1])

    async def stop(self) -> None:
        """Every app ends first, so that it restores its visitor's terminal."""
        self._listener.close()
        self.club.stop()
        connections = list(self.connections)
        for connection in connections:
            connection.dismiss(NetworkErrorKind.STOPPING)
        tasks = [asyncio.create_task(connection.ssh.wait_closed()) for connection in connections]
        tasks += self.app_tasks
        if tasks:
            await asyncio.wait(tasks, timeout=_CLOSE_TIMEOUT_MS / 1000)
        for connection in connections:
            connection.ssh.abort()

    def refusal_for(self, address: str) -> str:
        """Why a new connection is one too many. Empty if it is not."""
        limits = self.club.limits
        if self.accepted_by_address.total() >= limits.max_connections:
            return "The server is full. Try again later."
        if self.accepted_by_address[address] >= limits.max_per_address:
            return "There are too many connections from your address."
        return ""

    @property
    def refusals_in_progress(self) -> int:
        return len(self.connections) - self.accepted_by_address.total()


class _ChannelWithoutTerminal(Channel):
    """For a key with `no-pty` or `restrict`. It can still speak the wire protocol."""

    def pty_requested(self, *_terminal: object) -> bool:
        return False


class _Connection(asyncssh.SSHServer):
    def __init__(self, server: SshServer) -> None:
        self._server = server
        self._club = server.club
        self._time_source = server.club.time_source
        self._fingerprint = ""  # Empty for a guest.
        self._is_admin = False
        self._permissions = Permissions()
        self._refusal = ""
        self._visitor: Visitor | None = None
        self._channel: Channel | None = None
        self._timer: Timer

    def dismiss(self, kind: NetworkErrorKind) -> None:
        if self._channel and not self._channel.closed:
            self._channel.dismiss(kind)
            self._timer.cancel()
            self._timer = self._time_source.call_later(_CLOSE_TIMEOUT_MS, self.ssh.abort)
        else:
            self.ssh.close()

    # Called by asyncssh

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.ssh = conn
        peer = conn.get_extra_info("peername")
        self._address = peer[0] if peer else "?"
        login_ms = self._club.limits.login_seconds * 1000
        self._timer = self._time_source.call_later(login_ms, self._check_idle)
        self._refusal = self._server.refusal_for(self._address)
        if not self._refusal:
            self._server.accepted_by_address[self._address] += 1
        elif self._server.refusals_in_progress >= _MAX_REFUSALS_AT_ONCE:
            asyncio.get_running_loop().call_soon(conn.abort)
        self._server.connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._server.connections.discard(self)
        if not self._refusal:
            # Subtracting a Counter also removes an address whose count reaches zero.
            self._server.accepted_by_address -= Counter([self._address])
        # asyncssh catches an exception in any of our callbacks, and reports it only here.
        is_bug = exc and not isinstance(exc, OSError | asyncssh.Error)
        if is_bug:
            log.error(f"{self._address}: the connection failed.", exc_info=exc)
        elif self._visitor:
            log.info(f"{self._address}: {clean_text(self._visitor.name)} disconnected")
        else:
            log.info(f"{self._address}: {self._refusal or 'disconnected'}")

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is only offered, so each later attempt overwrites it."""
        self._fingerprint = key.get_fingerprint()
        if self._refusal:
            self._send_refusal()
            return False
        as_admin = [keys.permissions_of(key, self._address) for keys in self._server.admin_keys]
        self._is_admin = any(as_admin)
        authorized_keys = self._server.authorized_keys
        if not authorized_keys:
            return True
        listed = authorized_keys.permissions_of(key, self._address)
        permissions = listed or next(filter(None, as_admin), None)
        if not permissions:
            log.info(f"{self._address}: the key {self._fingerprint} is not let in")
            return False
        self._permissions = permissions
        return True

    def kbdint_auth_supported(self) -> bool:
        return not self._server.authorized_keys

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A guest is let in without a question."""
        self._fingerprint = ""
        self._is_admin = False
        if self._refusal:
            self._send_refusal()
            return False
        return not self._server.authorized_keys

    def session_requested(self) -> Channel:
        channel_class = Channel if self._permissions.terminal else _ChannelWithoutTerminal
        self._channel = channel_class(
            self.ssh, self._club, self._admit, self._server.run_app, self._server.app_tasks
        )
        return self._channel

    # Admission and idleness

    def _send_refusal(self) -> None:
        """Each login method calls this, because asyncssh skips `begin_auth` for an empty name."""
        self.ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)

    def _admit(self, rejoin_code: str) -> Visitor:
        user_name = self.ssh.get_extra_info("username")
        visitor = self._club.admission.admit(
            self._fingerprint, user_name, rejoin_code, self._is_admin
        )
        self._visitor = visitor
        credential = self._fingerprint or "guest"
        log.info(f"{self._address}: {clean_text(visitor.name)} connected ({credential})")
        return visitor

    def _check_idle(self) -> None:
        if not self._channel:
            self.dismiss(NetworkErrorKind.IDLE)
            return
        now = self._time_source.now()
        if self._has_reason_to_wait():
            self._channel.last_active = now
        deadline = self._channel.last_active + self._club.limits.idle_seconds * 1000
        if now >= deadline:
            self.dismiss(NetworkErrorKind.IDLE)
        else:
            self._timer = self._time_source.call_later(deadline - now, self._check_idle)

    def _has_reason_to_wait(self) -> bool:
        """The clock of a game limits the wait, or the visitor's tournament is under way."""
        if not self._visitor:
            return False
        match = self._club.registry.match_of(self._visitor)
        entered = self._club.tournaments.entered_by(self._visitor.id)
        is_in_tournament = any(each.tournament.has_begun for each in entered)
        return is_in_tournament or bool(match and match.clock_running)

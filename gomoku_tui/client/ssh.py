"""The link to a server, over SSH. It reads nothing of `~/.ssh`, and asks no agent."""

import asyncio
import getpass
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Final

import asyncssh

from gomoku_tui.client.known_servers import check_server_key
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.protocol import wire
from gomoku_tui.protocol.address import Address, socket_error_cause
from gomoku_tui.protocol.asyncssh_private import is_valid_user_name
from gomoku_tui.protocol.keys import load_or_create_key

_CONNECT_SECONDS: Final = 10
_KEEPALIVE_SECONDS: Final = 4
_MAX_LINE_BYTES: Final = 1 << 20
_READ_BYTES: Final = 1 << 16
_NO_TRUSTED_KEYS: Final = ((), (), ())  # So asyncssh asks `validate_host_public_key` about each.


class SshLink:
    def __init__(
        self,
        connection: asyncssh.SSHClientConnection,
        writer: asyncssh.SSHWriter[bytes],
        reader: asyncssh.SSHReader[bytes],
    ) -> None:
        self._connection = connection
        self._writer = writer
        self._reader = reader
        self._buffer = b""

    def send(self, line: bytes) -> None:
        if not self._writer.is_closing():  # `receive` reports a closed link.
            self._writer.write(line)

    async def receive(self) -> bytes:
        while b"\n" not in self._buffer:
            if len(self._buffer) > _MAX_LINE_BYTES:
                raise NetworkError(NetworkErrorKind.NONSENSE)
            try:
                data = await self._reader.read(_READ_BYTES)
            except (OSError, asyncssh.Error):
                return b""
            if not data:
                return b""
            self._buffer += data
        line, newline, self._buffer = self._buffer.partition(b"\n")
        return line + newline

    def close(self) -> None:
        self._connection.close()


class _HostKeyChecker(asyncssh.SSHClient):
    def __init__(self, known_servers: Path, server: str) -> None:
        self.error: NetworkError | None = None
        self._known_servers = known_servers
        self._server = server

    def validate_host_public_key(
        self, host: str, addr: str, port: int, key: asyncssh.SSHKey
    ) -> bool:
        try:
            check_server_key(self._known_servers, self._server, key.get_fingerprint())
        except NetworkError as error:
            self.error = error
            return False
        return True


async def connect(address: Address, name: str, folder: Path, *, own: bool = False) -> SshLink:
    """`folder` holds the keys and the servers' fingerprints. Raises `NetworkError`.

    At their `own` server a player uses a second key, so that `gomoku join` on the same computer
    counts as another player.
    """
    if not is_valid_user_name(name):
        raise NetworkError(NetworkErrorKind.BAD_NAME, name)
    _ensure_login_name()
    key_file = folder / ("hosting_key" if own else "player_key")
    key = load_or_create_key(key_file)
    checker = _HostKeyChecker(folder / "known_servers", str(address))
    try:
        async with asyncio.timeout(_CONNECT_SECONDS):
            connection = await asyncssh.connect(
                address.host,
                address.port,
                username=name,
                client_factory=lambda: checker,
                client_keys=[key],
                known_hosts=None if own else _NO_TRUSTED_KEYS,
                config=None,
                agent_path=None,
                gss_host=None,
                x509_trusted_certs=None,
                preferred_auth="publickey",
                encryption_algs=wire.CIPHERS,
                keepalive_interval=_KEEPALIVE_SECONDS,
            )
            return await _open_link(connection)
    except (OSError, UnicodeError, asyncssh.Error) as error:  # A bad host name is a UnicodeError.
        raise checker.error or _network_error(error, key_file) from error


def _ensure_login_name() -> None:
    """asyncssh fails without one, though it is given the name to use. A container may have none."""
    try:
        getpass.getuser()
    except (KeyError, OSError):
        os.environ["LOGNAME"] = "player"


async def _open_link(connection: asyncssh.SSHClientConnection) -> SshLink:
    with ExitStack() as on_failure:
        on_failure.callback(connection.close)
        writer, reader, _stderr = await connection.open_session(
            subsystem=wire.SUBSYSTEM, encoding=None
        )
        on_failure.pop_all()
    return SshLink(connection, writer, reader)


def _network_error(error: Exception, key_file: Path) -> NetworkError:
    if isinstance(error, asyncssh.PermissionDenied):
        return NetworkError(NetworkErrorKind.PRIVATE, str(key_file.with_suffix(".pub")))
    if isinstance(error, asyncssh.Error) and not isinstance(error, asyncssh.ConnectionLost):
        return NetworkError(NetworkErrorKind.TURNED_AWAY, error.reason)
    return NetworkError(NetworkErrorKind.UNREACHABLE, socket_error_cause(error))

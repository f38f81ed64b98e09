"""The link to a server, over SSH. It reads nothing of `~/.ssh`, and asks no agent."""

import asyncio
from pathlib import Path
from typing import Final

import asyncssh
from asyncssh.saslprep import SASLPrepError

from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.protocol import keys, wire
from gomoku_tui.protocol.address import Address, cause_of_failure

_CONNECT_SECONDS: Final = 10
_LONGEST_LINE: Final = 1 << 20
_KEEPALIVE_SECONDS: Final = 4


class _Pinning(asyncssh.SSHClient):
    def __init__(self, path: Path, server: str) -> None:
        self.error: NetworkError | None = None
        self._path = path
        self._server = server

    def validate_host_public_key(
        self, host: str, addr: str, port: int, key: asyncssh.SSHKey
    ) -> bool:
        try:
            if not keys.pin(self._path, self._server, key):
                self.error = NetworkError(NetworkErrorKind.KEY_CHANGED, str(self._path))
        except NetworkError as error:
            self.error = error
        return not self.error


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
        self._unread = b""

    def send(self, line: bytes) -> None:
        if not self._writer.is_closing():  # `receive` tells of that.
            self._writer.write(line)

    async def receive(self) -> bytes:
        while b"\n" not in self._unread:
            try:
                data = await self._reader.read(1 << 16)
            except (OSError, asyncssh.Error):
                data = b""
            if len(self._unread) > _LONGEST_LINE:
                raise NetworkError(NetworkErrorKind.NONSENSE)
            if not data:
                return b""
            self._unread += data
        line, _end, self._unread = self._unread.partition(b"\n")
        return line or await self.receive()

    def close(self) -> None:
        self._connection.close()


async def connect(address: Address, name: str, folder: Path, *, own: bool = False) -> SshLink:
    """`folder` holds the keys and the servers' fingerprints. Raises `NetworkError`.

    At their `own` server a player has another key, so that `gomoku join` beside it is a friend.
    """
    key_file = folder / ("hosting_key" if own else "player_key")
    pinning = _Pinning(folder / "known_servers", str(address))
    key, connection = keys.own_key(key_file), None
    try:
        async with asyncio.timeout(_CONNECT_SECONDS):
            connection = await asyncssh.connect(
                *address,
                username=name,
                client_factory=lambda: pinning,
                client_keys=[key],
                known_hosts=None if own else ([], [], []),
                config=None,
                agent_path=None,
                gss_host=None,
                x509_trusted_certs=None,
                preferred_auth="publickey",
                encryption_algs=wire.CIPHERS,
                keepalive_interval=_KEEPALIVE_SECONDS,
            )
            writer, reader, _errors = await connection.open_session(
                subsystem=wire.SUBSYSTEM, encoding=None
            )
    except BaseException as error:
        if connection:
            connection.close()
        if isinstance(error, OSError | ValueError | asyncssh.Error):
            raise pinning.error or _explained(error, key_file, name) from error
        raise
    return SshLink(connection, writer, reader)


def _explained(error: Exception, key_file: Path, name: str) -> NetworkError:
    match error:
        case SASLPrepError():
            return NetworkError(NetworkErrorKind.BAD_NAME, name)
        case asyncssh.PermissionDenied():
            return NetworkError(NetworkErrorKind.PRIVATE, str(key_file.with_suffix(".pub")))
        case asyncssh.Error() if not isinstance(error, asyncssh.ConnectionLost):
            return NetworkError(NetworkErrorKind.TURNED_AWAY, error.reason)
        case _:
            return NetworkError(NetworkErrorKind.UNREACHABLE, cause_of_failure(error))

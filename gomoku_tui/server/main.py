"""Puts a server together, and runs it until it is told to stop."""

import asyncio
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Final

import asyncssh

from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.network import network_error_text
from gomoku_tui.play.lobby import NetworkError
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol.address import Address, reachable_as, socket_error_cause
from gomoku_tui.protocol.keys import load_or_create_key
from gomoku_tui.server import process
from gomoku_tui.server.authorized_keys import AuthorizedKeys
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.limits import Limits
from gomoku_tui.server.log import log_storage_problem, open_log
from gomoku_tui.server.process import StartError
from gomoku_tui.server.ssh_server import SshServer
from gomoku_tui.server.workers.pool import WorkerPool
from gomoku_tui.server.workers.process import Subprocess
from gomoku_tui.storage.database import open_database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.server_store import ServerStore

_MAX_SEARCH_MS: Final = 3000
_PORTS_TRIED: Final = 10


@dataclass(frozen=True, slots=True)
class ServerOptions:
    folder: Path
    address: Address
    limits: Limits
    authorized_keys: Path | None = None
    admin_keys: Sequence[Path] = ()
    public_address: Address | None = None  # For invitations. Port 0 stands for the server's own.
    next_free_port: bool = False  # If the port is taken, try the following ones.
    # An app started this server. It prints only its port, logs to a file, starts workers only
    # when a terminal comes, and stops when its input ends.
    for_app: bool = False

    @property
    def log_path(self) -> Path | None:
        return self.folder / "server.log" if self.for_app else None

    def invitation_address(self, listening_port: int) -> Address:
        host, port = self.public_address or Address(reachable_as(self.address.host), 0)
        return Address(host, port or listening_port)


def serve(options: ServerOptions, worker_command: Sequence[str]) -> None:
    """A worker's argument is the database's path. Raises `StartError` or `StorageError`."""
    process.raise_open_file_limit()
    authorized_keys = None
    try:
        host_key = load_or_create_key(options.folder / "host_key")
        if options.authorized_keys:
            authorized_keys = AuthorizedKeys(options.authorized_keys)
        admin_keys = list(map(AuthorizedKeys, options.admin_keys))
    except NetworkError as error:
        raise StartError(network_error_text(error)) from error
    with (
        closing(process.lock_folder(options.folder)),
        open_database(options.folder / "games.db", log_storage_problem, "NORMAL") as database,
    ):
        open_log(options.log_path)
        history = History(database)
        asyncio.run(_run(options, history, worker_command, host_key, authorized_keys, admin_keys))


async def _run(
    options: ServerOptions,
    history: History,
    worker_command: Sequence[str],
    host_key: asyncssh.SSHKey,
    authorized_keys: AuthorizedKeys | None,
    admin_keys: Sequence[AuthorizedKeys],
) -> None:
    pool = EnginePool(options.limits.engines, longest_ms=_MAX_SEARCH_MS)
    club = Club(ServerStore(history), pool, TimeSource(), options.limits)
    worker_command = [*worker_command, str(history.database.path.absolute())]
    new_process = partial(Subprocess, worker_command, options.log_path)
    workers = WorkerPool(club, pool, new_process, club.time_source)
    ssh_server = SshServer(club, workers.run_app, authorized_keys, admin_keys)

    stop_requested = asyncio.Event()
    process.set_on_stop_signal(stop_requested)
    if options.for_app:
        process.set_on_end_of_input(stop_requested)

    garbage_collection = asyncio.create_task(process.collect_garbage_on_growth())
    try:
        club.restore()
        port = await _listen(ssh_server, options, host_key)
        workers.address = options.invitation_address(port)
        if options.for_app:
            print(port, flush=True)
        else:
            workers.start_workers()
            listening_on = Address(options.address.host, port)
            print(_greeting(listening_on, workers.address, host_key), flush=True)
        await stop_requested.wait()
        await ssh_server.stop()
    finally:
        garbage_collection.cancel()
        await workers.close()
        await pool.close()


async def _listen(ssh_server: SshServer, options: ServerOptions, host_key: asyncssh.SSHKey) -> int:
    """Returns the port."""
    host, first_port = options.address
    attempts = _PORTS_TRIED if options.next_free_port else 1
    for port in range(first_port, first_port + attempts):
        try:
            return await ssh_server.listen(host, port, host_key)
        except (OSError, UnicodeError) as error:  # A bad host name is a UnicodeError.
            cause = socket_error_cause(error)
    message = _("Cannot listen on {address}: {cause}.")
    raise StartError(message.format(address=options.address, cause=cause))


def _greeting(listening_on: Address, public_address: Address, host_key: asyncssh.SSHKey) -> str:
    lines = [
        _("Listening on {address}").format(address=listening_on),
        _("Host key: {fingerprint}").format(fingerprint=host_key.get_fingerprint()),
        _("To connect:"),
        f"  {public_address.ssh()}",
        f"  {public_address.ssh('new')}",
        f"  gomoku join {public_address}",
    ]
    return "\n".join(lines)

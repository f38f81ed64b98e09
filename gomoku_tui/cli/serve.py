"""`gomoku serve`: puts a server together, and runs it until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
import sqlite3
import sys
import threading
from argparse import Namespace
from contextlib import closing, suppress
from dataclasses import fields
from pathlib import Path
from typing import Final

import asyncssh

from gomoku_tui.cli.common import User, fail
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.network import network_error_text
from gomoku_tui.i18n.problems import storage_problem_text
from gomoku_tui.play.lobby import NetworkError
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import keys
from gomoku_tui.protocol.address import Address, cause_of_failure, reachable_as
from gomoku_tui.server.limits import Limits
from gomoku_tui.server.room_registry import RoomRegistry
from gomoku_tui.server.ssh_server import Server
from gomoku_tui.storage import paths
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.server_store import ServerStore

_LONGEST_SEARCH_MS: Final = 3000
_GROWTH: Final = 1.3
_PORTS_FOR_APP: Final = 10


def run(options: Namespace, _user: User) -> None:
    # Textual reads these as it is imported. ui/hosted.py says why they are fixed.
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
    os.environ.pop("NO_COLOR", None)
    _allow_many_sockets()
    folder = paths.server_folder()
    try:
        key = keys.own_key(folder / "host_key")
        allowed = options.authorized_keys and keys.authorized_keys(options.authorized_keys)
    except NetworkError as error:
        fail(network_error_text(error))
    with closing(_lock(folder)), closing(Database(folder / "games.db", "NORMAL")) as database:
        log = _open_log(folder / "server.log" if options.for_app else None)
        database.on_moved = lambda problem: log.error(storage_problem_text(problem))
        asyncio.run(_serve(options, History(database), key, allowed))


async def _serve(
    options: Namespace,
    history: History,
    key: asyncssh.SSHKey,
    allowed: asyncssh.SSHAuthorizedKeys | None,
) -> None:
    from gomoku_tui.cli.visitor import VisitorAppFactory

    limits = Limits(**{field.name: getattr(options, field.name) for field in fields(Limits)})
    pool = EnginePool(limits.engines, longest_ms=_LONGEST_SEARCH_MS)
    registry = RoomRegistry(ServerStore(history), pool, TimeSource(), limits)
    app_factory = VisitorAppFactory(registry, history, pool, Address(reachable_as(options.host)))
    server = Server(registry, app_factory.run_app, allowed)
    stopping = _stop_on_signals(with_input=options.for_app)
    collecting = asyncio.create_task(_collect_garbage())
    try:
        registry.restore()
        port = await _listen(server, options, key)
        app_factory.address = address = app_factory.address._replace(port=port)
        print(port if options.for_app else _greeting(options.host, address, key), flush=True)
        await stopping.wait()
        await server.stop()
    finally:
        collecting.cancel()
        await pool.close()


async def _collect_garbage() -> None:
    """A full collection stops every table for a moment, so one waits for memory to grow."""
    gc.freeze()  # The modules need never be searched again.
    gc.set_threshold(*gc.get_threshold()[:2], 1 << 30)
    while True:
        enough = sys.getallocatedblocks() * _GROWTH
        while sys.getallocatedblocks() < enough:
            await asyncio.sleep(1)
        gc.collect()


async def _listen(server: Server, options: Namespace, key: asyncssh.SSHKey) -> int:
    """For an app, the next free port will do."""
    for port in range(options.port, options.port + (_PORTS_FOR_APP if options.for_app else 1)):
        try:
            return await server.listen(options.host, port, key)
        except (OSError, ValueError) as error:
            cause = cause_of_failure(error)
    problem = _("Cannot listen on {address}: {cause}.")
    return fail(problem.format(address=Address(options.host, options.port), cause=cause))


def _greeting(host: str, address: Address, key: asyncssh.SSHKey) -> str:
    return "\n".join(
        [
            _("Listening on {address}").format(address=Address(host, address.port)),
            _("Host key: {fingerprint}").format(fingerprint=key.get_fingerprint()),
            _("To connect:"),
            f"  {address.ssh()}",
            f"  {address.ssh('new')}",
            f"  gomoku join {address}",
        ]
    )


def _stop_on_signals(*, with_input: bool) -> asyncio.Event:
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop(*_cause: object) -> None:
        loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, stop)  # Under nohup, a hang-up stays ignored.
    if with_input:
        threading.Thread(target=lambda: stop(os.read(0, 1)), daemon=True).start()
    return stopping


def _open_log(path: Path | None) -> logging.Logger:
    """It keeps the real standard error, which Textual replaces while an app runs."""
    handler = logging.FileHandler(path, encoding="utf-8") if path else logging.StreamHandler()
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%F %T", handlers=[handler])
    (log := logging.getLogger("gomoku")).setLevel(logging.INFO)
    return log


def _lock(folder: Path) -> sqlite3.Connection:
    """SQLite's lock works on every platform, and ends with the process."""
    try:
        (lock := sqlite3.connect(folder / "lock", timeout=1)).execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        busy = _("Another server is using {folder}. GOMOKU_HOME gives this one its own.")
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            fail(busy.format(folder=folder))
        fail(f"{folder}: {error}")
    return lock


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most if most > 0 else 10_000, most))

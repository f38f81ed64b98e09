"""`gomoku serve`. Its flags are in `serve_options.py`."""

import sys
from argparse import Namespace
from dataclasses import fields
from typing import Final

from gomoku_tui.cli.common import User, fail
from gomoku_tui.cli.serve_options import given_options
from gomoku_tui.play.lobby import DEFAULT_PORT
from gomoku_tui.protocol.address import LOOPBACK, Address
from gomoku_tui.server.limits import Limits
from gomoku_tui.server.main import ServerOptions, serve
from gomoku_tui.server.process import StartError
from gomoku_tui.storage import paths

_WORKER_COMMAND: Final = (sys.executable, "-m", "gomoku_tui.cli.visitor")


def run(options: Namespace, _user: User) -> None:
    given = given_options(options)
    limits = {field.name: given[field.name] for field in fields(Limits) if field.name in given}
    server_options = ServerOptions(
        folder=paths.server_folder(),
        address=Address(given.get("host", LOOPBACK), given.get("port", DEFAULT_PORT)),
        limits=Limits(**limits),
        authorized_keys=given.get("authorized_keys"),
        admin_keys=given.get("admin_key", []),
        public_address=given.get("public_address"),
        next_free_port=options.next_free_port,
        for_app=options.for_app,
    )
    try:
        serve(server_options, _WORKER_COMMAND)
    except StartError as error:
        fail(str(error))

"""`gomoku serve`. Its flags are in `network.py`."""

import sys
from argparse import Namespace
from dataclasses import fields
from typing import Final

from gomoku_tui.cli.common import User, fail
from gomoku_tui.protocol.address import Address
from gomoku_tui.server.limits import Limits
from gomoku_tui.server.main import ServerOptions, serve
from gomoku_tui.server.process import StartError
from gomoku_tui.storage import paths

_WORKER_COMMAND: Final = (sys.executable, "-m", "gomoku_tui.cli.visitor")


def run(options: Namespace, _user: User) -> None:
    limits = {field.name: getattr(options, field.name) for field in fields(Limits)}
    server_options = ServerOptions(
        folder=paths.server_folder(),
        address=Address(options.host, options.port),
        limits=Limits(**limits),
        authorized_keys=options.authorized_keys,
        public_address=options.public_address,
        next_free_port=options.next_free_port,
        for_app=options.for_app,
    )
    try:
        serve(server_options, _WORKER_COMMAND)
    except StartError as error:
        fail(str(error))

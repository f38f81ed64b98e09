"""The commands and options that can follow `ssh HOST`."""

import re
from typing import Any, Final, NamedTuple, get_args

from gomoku_tui.server.workers.frames import Destination, Look
from gomoku_tui.storage.settings import BoardStyle

_OPTIONS: Final[dict[str, dict[str, Any]]] = {
    "--ascii": {"ascii_only": True},
    "--lang=en": {"language": "en"},
    "--lang=zh": {"language": "zh"},
    **{f"--board={style}": {"board": style} for style in get_args(BoardStyle)},
}


class VisitorCommand(NamedTuple):
    look: Look
    destination: Destination
    rejoin_code: str = ""


def parse_command(command: str) -> VisitorCommand | None:
    words = []
    options: dict[str, Any] = {}
    for word in re.sub(r"(--lang|--board)\s+", r"\1=", command.lower()).split():
        if word in _OPTIONS:
            options |= _OPTIONS[word]
        else:
            words.append(word)
    look = Look(**options)
    match words:
        case []:
            return VisitorCommand(look, Destination())
        case ["new"]:
            return VisitorCommand(look, Destination("new"))
        case ["join", code]:
            return VisitorCommand(look, Destination("join", code))
        case ["watch", code]:
            return VisitorCommand(look, Destination("watch", code))
        case ["rejoin", rejoin_code]:
            return VisitorCommand(look, Destination(), rejoin_code)
    return None

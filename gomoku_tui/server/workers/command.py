"""The commands and options that can follow `ssh HOST`."""

import re
from typing import Any, Final, NamedTuple, get_args

from gomoku_tui.server.workers.frames import Destination, DisplayOptions
from gomoku_tui.storage.settings import BoardStyle

_OPTIONS: Final[dict[str, dict[str, Any]]] = {
    "--ascii": {"ascii_only": True},
    "--lang=en": {"language": "en"},
    "--lang=zh": {"language": "zh"},
    **{f"--board={style}": {"board": style} for style in get_args(BoardStyle)},
}


class VisitorCommand(NamedTuple):
    display: DisplayOptions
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
    display = DisplayOptions(**options)
    match words:
        case []:
            return VisitorCommand(display, Destination())
        case ["new"]:
            return VisitorCommand(display, Destination("new"))
        case ["join", code]:
            return VisitorCommand(display, Destination("join", code))
        case ["watch", code]:
            return VisitorCommand(display, Destination("watch", code))
        case ["rejoin", rejoin_code]:
            return VisitorCommand(display, Destination(), rejoin_code)
    return None

"""Prints, as JSON, a command line for each command, flag and choice that `gomoku` accepts.

Release 1.0's interpreter runs this file, so it imports nothing else of `tools`.
"""

import json
from argparse import Action, ArgumentParser
from collections.abc import Iterator

from gomoku_tui.cli import build_parser

_VALUES = {"--sprt": "0,20"}
_ANY_VALUE = "5"  # Within the range of every number, and as good as any other text.


def _spellings(action: Action) -> list[list[str]]:
    """Each name of the argument, with each of its choices."""
    names = [[flag] for flag in action.option_strings] or [[]]
    if action.nargs == 0:
        return names
    values = action.choices or [_VALUES.get(f"--{action.dest}", _ANY_VALUE)]
    return [[*name, value] for name in names for value in values]


def command_lines(parser: ArgumentParser) -> Iterator[list[str]]:
    required = [action for action in parser._actions if action.required]
    shortest = [word for action in required for word in _spellings(action)[0]]
    yield shortest
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for name, command in action.choices.items():
                yield from ([name, *line] for line in command_lines(command))
        elif action.required and not action.option_strings and action.choices:
            yield from _spellings(action)
        elif action.option_strings or not action.required:
            yield from ([*shortest, *spelling] for spelling in _spellings(action))


if __name__ == "__main__":
    print(json.dumps(list(command_lines(build_parser()))))

"""Words for a command's arguments. argparse itself knows only English."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Final

from gomoku_tui.core.text import plain_characters
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.spacing import sentences

_MAX_DIGITS: Final = 19  # `int` raises on a text of thousands.


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = plain_characters(text).strip()
        is_number = digits.isdecimal() and len(digits) <= _MAX_DIGITS
        if not is_number or not least <= int(digits) <= most:
            problem = _("give a whole number from {least} to {most}")
            raise ArgumentTypeError(problem.format(least=least, most=most))
        return int(digits)

    return read


def with_translated_headings(help_text: str) -> str:
    headings = {
        "usage:": _("usage:"),
        "positional arguments:": _("arguments:"),
        "options:": _("options:"),
    }
    for english, translated in headings.items():
        help_text = help_text.replace(english, translated, 1)
    return help_text


def usage_error_text(message: str) -> str:
    """From argparse's message. One that is not known here stays as it is."""
    see_help = _("Add --help to see what is valid.")
    unknown = sentences(_("Not understood: {name}."), see_help)
    missing = sentences(_("Missing: {name}."), see_help)
    no_command = sentences(_("There is no command {name}."), see_help)
    no_value = _("{name} needs a value. Write one that begins with - as {name}=VALUE.")
    texts = {
        r"unrecognized arguments: (.*)": unknown,
        r"the following arguments are required: (.*)": missing,
        r"argument COMMAND: invalid choice: '(.*)' \(.*": no_command,
        r"argument (?:-\w/)?(\S+): expected one argument": no_value,
    }
    for pattern, text in texts.items():
        found = re.fullmatch(pattern, message)
        if found:
            return text.format(name=found[1])
    return message.removeprefix("argument ")

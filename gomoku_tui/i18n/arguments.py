"""Reads a command's number, and says in the user's language what is wrong with it."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Final

from gomoku_tui.core.text import plain_characters
from gomoku_tui.i18n.language import _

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

"""Finds each game in an SGF file."""

import re
from collections.abc import Iterator
from typing import Final

_GAME_START: Final = re.compile(r"\(\s*;")
# A game's first node. Inside another game, it shows that the other was cut short.
_ROOT: Final = r"(?P<root>\(\s*;\s*(?:GM|FF|SZ|CA)\s*\[)"
# A token is a first node, a round bracket, or a run of anything else.
_TOKEN: Final = re.compile(_ROOT + r"|[()]|(?:[^()\[]++|\[(?:[^\\\]]++|\\.?)*+\]?)++", re.DOTALL)
_MOVE: Final = re.compile(r"\b[BW]\[[a-z]{2}\]")


def split_games(text: str) -> Iterator[tuple[str, int]]:
    """Yields each game's text and its first line.

    A move outside any game is yielded too, so that the parser reports it.
    """
    offset = 0
    line = 1
    while True:
        next_game = _GAME_START.search(text, offset)
        start = next_game.start() if next_game else len(text)
        stray_move = _MOVE.search(text, offset, start)
        if stray_move:
            yield stray_move[0], line + text.count("\n", offset, stray_move.start())
        if not next_game:
            return
        line += text.count("\n", offset, start)
        offset = _find_end(text, start)
        yield text[start:offset], line
        line += text.count("\n", start, offset)


def _find_end(text: str, start: int) -> int:
    """The offset after the game whose opening bracket is at `start`."""
    depth = 1
    for token in _TOKEN.finditer(text, start + 1):
        if token["root"]:
            return token.start()
        if token[0] == "(":
            depth += 1
        elif token[0] == ")":
            depth -= 1
        if not depth:
            return token.end()
    return len(text)

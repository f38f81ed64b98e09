"""Where a line may break, and where a space is due. Chinese has no spaces between words."""

import re
from typing import Final

_WIDE: Final = "\u3001-\u9fff\uff01-\uff60"
_OPENING: Final = "（“‘《「"  # No line ends with one.
_CLOSING: Final = "，。、；：！？）”’》」…"  # No line starts with one.
_FULL_STOPS: Final = ("。", "！", "？")

# What stays on one line, with the spaces around it: a word, or one Chinese character.
UNBREAKABLE: Final = re.compile(rf"\s*[{_OPENING}]*(?:[^\s{_WIDE}]+|\S)[{_CLOSING}]*\s*")


def sentences(*texts: str) -> str:
    """Joins those that are not empty. A Chinese full stop has its own space."""
    joined = ""
    for text in filter(None, texts):
        if joined and not joined.endswith(_FULL_STOPS):
            joined += " "
        joined += text
    return joined

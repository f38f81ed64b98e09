"""The key that was meant, when the keyboard is in a Russian or Chinese layout."""

from typing import Final

from gomoku_tui.core.text import plain_characters

_RUSSIAN: Final = "йцукенгшщзфывапролдячсмитьЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬхъжэбюЖ№"
_LATIN: Final = "qwertyuiopasdfghjklzxcvbnmQWERTYUIOPASDFGHJKLZXCVBNM[];',.:#"
_SAME_KEY: Final = str.maketrans(_RUSSIAN + "。、【】《》", _LATIN + "./[]<>")


def latin_keys(text: str) -> str:
    """What the same keys type in an English layout."""
    return plain_characters(text.translate(_SAME_KEY))

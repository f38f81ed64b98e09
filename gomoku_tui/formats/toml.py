"""Reads a TOML file that a person has written."""

import tomllib
from collections.abc import Container
from typing import Any

from gomoku_tui.core.text import plain_characters


def parse_toml(text: str, keyword_keys: Container[str] = ()) -> dict[str, Any]:
    """The values of `keyword_keys` become lowercase text, in any table. Raises `ValueError`.

    People write `rule = "Renju"`, and `move_time = 30` without quotes.
    """

    def tidied(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: tidied(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [tidied(each) for each in value]
        if key in keyword_keys:
            return plain_characters(str(value)).strip().lower()
        return value

    try:
        table: dict[str, Any] = tidied(tomllib.loads(text))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    return table

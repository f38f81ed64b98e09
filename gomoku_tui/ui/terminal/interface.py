"""What the app needs of a terminal. `local.py` is this computer's, and the server has another."""

from collections.abc import Mapping
from typing import Protocol


class Terminal(Protocol):
    @property
    def environment(self) -> Mapping[str, str]: ...

    @property
    def encoding(self) -> str: ...

    @property
    def size(self) -> tuple[int, int]: ...

    @property
    def pixels(self) -> tuple[int, int]:
        """The window's size as the system tells it, or zeros."""

    def write(self, text: str) -> None: ...

    async def read(self) -> bytes | None:
        """What was typed: nothing after a resize, and None once the terminal is gone."""

    async def pace(self, keys: int) -> None:
        """Waits if the terminal is taking more than its share of the processor."""


def is_dumb(environment: Mapping[str, str]) -> bool:
    """Whether it cannot move its cursor."""
    return environment.get("TERM") == "dumb"

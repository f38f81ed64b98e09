"""What carries a client's lines to the server and back."""

from typing import Protocol


class Link(Protocol):
    def send(self, line: bytes) -> None: ...

    async def receive(self) -> bytes:
        """The next line. It is empty once the link is down."""

    def close(self) -> None: ...

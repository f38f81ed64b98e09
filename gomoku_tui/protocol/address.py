"""Where a server is, and the commands that lead a friend to it."""

import os
import re
import socket
from ipaddress import ip_address
from typing import Final, NamedTuple, Self

import ifaddr

from gomoku_tui.core.text import plain_characters
from gomoku_tui.play.lobby import DEFAULT_PORT, NetworkError, NetworkErrorKind
from gomoku_tui.storage.problems import error_cause

LOOPBACK: Final = "127.0.0.1"
EVERY_INTERFACE: Final = "0.0.0.0"
_FORMS: Final = (
    r"(?P<host>[\w.-]{1,253})(:(?P<port>[0-9]{1,5}))?",
    r"\[(?P<host>[\w:.%]+)\](:(?P<port>[0-9]{1,5}))?",
    r"(?P<host>[0-9a-f]*:[0-9a-f]*:[\w:.%]*)(?P<port>)",
)
_VIRTUAL: Final = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `NetworkError`."""
        text = plain_characters(text).replace("。", ".").strip().lower().removeprefix("ssh://")
        for form in _FORMS:
            found = re.fullmatch(form, text.rstrip("/"))
            if found and 0 < (port := int(found["port"] or DEFAULT_PORT)) < 1 << 16:
                return cls(found["host"], port)
        raise NetworkError(NetworkErrorKind.BAD_ADDRESS)

    def ssh(self, *command: str) -> str:
        return " ".join(["ssh -t -p", str(self.port), self.host, *command])

    def invitation(self, code: str) -> list[str]:
        return [self.ssh("join", code), f"gomoku join {self} {code}"]


def cause_of_failure(error: Exception) -> str:
    """To connect or to listen. asyncio's own text would repeat the address."""
    number = getattr(error, "errno", None)
    # The numbers of a failed name look-up, and those of Windows' sockets, are not C's.
    is_c_error = os.name == "posix" and not isinstance(error, socket.gaierror)
    return os.strerror(number) if number and is_c_error else error_cause(error)


def reachable_as(host: str) -> str:
    """For a server on every interface, this computer's likeliest address. It asks no network."""
    if host not in ("", EVERY_INTERFACE, "::"):
        return host
    found = [
        (adapter.nice_name.startswith(_VIRTUAL), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(found)[2] if found else LOOPBACK

"""A server's address, and the commands that connect to it."""

import os
import re
import shlex
import socket
from ipaddress import IPv4Address
from typing import Final, NamedTuple, Self

import ifaddr

from gomoku_tui.core.text import plain_characters
from gomoku_tui.play.lobby import DEFAULT_PORT, MAX_PORT, NetworkError, NetworkErrorKind
from gomoku_tui.storage.problems import error_cause

LOOPBACK: Final = "127.0.0.1"
EVERY_INTERFACE: Final = "0.0.0.0"
NAME_PLACEHOLDER: Final = "NAME"
_ADDRESS_PATTERNS: Final = (
    r"(?P<host>[\w.-]{1,253})(:(?P<port>[0-9]{1,5}))?",
    r"\[(?P<host>[\w:.%]+)\](:(?P<port>[0-9]{1,5}))?",
    r"(?P<host>[0-9a-f]*:[0-9a-f]*:[\w:.%]*)(?P<port>)",
)
_VIRTUAL_ADAPTERS: Final = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        is_ipv6 = ":" in self.host
        host = f"[{self.host}]" if is_ipv6 else self.host
        return f"{host}:{self.port}"

    @classmethod
    def parse(cls, text: str, default_port: int = DEFAULT_PORT) -> Self:
        """Raises `NetworkError`."""
        text = plain_characters(text).replace("。", ".").strip().lower()
        text = text.removeprefix("ssh://").rstrip("/")
        for pattern in _ADDRESS_PATTERNS:
            found = re.fullmatch(pattern, text)
            if found and not found["port"]:
                return cls(found["host"], default_port)
            if found and 1 <= int(found["port"]) <= MAX_PORT:
                return cls(found["host"], int(found["port"]))
        raise NetworkError(NetworkErrorKind.BAD_ADDRESS)

    def ssh(self, *command: str, name: str = NAME_PLACEHOLDER) -> str:
        """The `ssh` command line that runs `command` at this server."""
        if name.startswith("-"):  # ssh would take it for an option.
            name = NAME_PLACEHOLDER
        destination = f"{shlex.quote(name)}@{self.host}"
        return " ".join(["ssh -t -p", str(self.port), destination, *command])

    def invitation(self, code: str) -> list[str]:
        """The command lines that join a table."""
        return [self.ssh("join", code), f"gomoku join {self} {code}"]


def split_name(text: str) -> tuple[str, str]:
    """The name and the address in `NAME@HOST`. The name is empty if none has been filled in."""
    name, _at, address = text.strip().removeprefix("ssh://").replace("＠", "@").rpartition("@")
    if name == NAME_PLACEHOLDER:
        return "", address
    return name, address


def socket_error_cause(error: Exception) -> str:
    """Why connecting or listening failed. asyncio's own text would repeat the address."""
    number = getattr(error, "errno", None)
    # The numbers of a failed name look-up, and those of Windows' sockets, are not C's.
    is_c_error = os.name == "posix" and not isinstance(error, socket.gaierror)
    if number and is_c_error:
        return os.strerror(number)
    return error_cause(error)


def reachable_as(host: str) -> str:
    """For a server on every interface, this computer's likeliest address. It sends no packet."""
    if host not in ("", EVERY_INTERFACE, "::"):
        return host
    candidates = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.startswith(_VIRTUAL_ADAPTERS)
        for address in _outward_ipv4_addresses(adapter):
            # Real adapters sort first, and then private addresses.
            candidates.append((is_virtual, not address.is_private, str(address)))
    if not candidates:
        return LOOPBACK
    _is_virtual, _is_public, best = min(candidates)
    return best


def _outward_ipv4_addresses(adapter: ifaddr.Adapter) -> list[IPv4Address]:
    addresses = [IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4]
    return [each for each in addresses if not each.is_loopback and not each.is_link_local]

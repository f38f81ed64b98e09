"""The public keys that a private server lets in, from a file in OpenSSH's format."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

import asyncssh

from gomoku_tui.core.text import clean_text
from gomoku_tui.formats.text import decode
from gomoku_tui.protocol.asyncssh_private import authorized_key_options
from gomoku_tui.protocol.keys import key_file_error
from gomoku_tui.server.log import log
from gomoku_tui.storage.problems import error_cause

# A line with any other option is refused.
_ENFORCED_OPTIONS: Final = ("expiry-time", "from", "no-pty", "pty", "restrict")
# They concern what this server offers to nobody. OpenSSH too ignores `environment` by default.
_OPTIONS_WITHOUT_EFFECT: Final = (
    "agent-forwarding",
    "environment",
    "no-agent-forwarding",
    "no-port-forwarding",
    "no-user-rc",
    "no-x11-forwarding",
    "permitlisten",
    "permitopen",
    "port-forwarding",
    "tunnel",
    "user-rc",
    "x11-forwarding",
)
_NO_KEY: Final = "it is no public key"


@dataclass(frozen=True, slots=True)
class Permissions:
    terminal: bool = True


@dataclass(slots=True)
class _Lines:
    accepted: list[asyncssh.SSHAuthorizedKeys] = field(default_factory=list)
    refused: dict[int, str] = field(default_factory=dict)  # The reasons, by line number.


class AuthorizedKeys:
    """Each login is checked against the file as it is at that moment."""

    def __init__(self, path: Path) -> None:
        """Raises `NetworkError` if a line is no key, or if the file lets nobody in."""
        self._path = path
        try:
            self._text = decode(path.read_bytes()).text
        except (OSError, UnicodeError) as error:
            raise key_file_error(path, error_cause(error)) from error
        self._can_be_read_again = path.is_file()  # A pipe cannot.
        self._lines = _parse(self._text)
        for number, reason in self._lines.refused.items():
            if reason == _NO_KEY or not self._lines.accepted:
                raise key_file_error(path, f"line {number}: {reason}")
        if not self._lines.accepted:
            raise key_file_error(path, "it holds no key")
        self._log_refused_lines()

    def permissions_of(self, key: asyncssh.SSHKey, address: str) -> Permissions | None:
        """None if the key may not log in now from that address."""
        if self._can_be_read_again:
            self._read_again()
        for line in self._lines.accepted:
            # Like OpenSSH by default, this looks up no host name for `from`.
            options = line.validate(key, address, address)
            if options is not None:
                return Permissions(terminal="no-pty" not in options)
        return None

    def _read_again(self) -> None:
        try:
            text = decode(self._path.read_bytes()).text
        except (OSError, UnicodeError) as error:
            log.error(f"{self._path} cannot be read ({error_cause(error)}), so nobody is let in.")
            self._text = ""
            self._lines = _Lines()
            return
        if text != self._text:
            self._text = text
            self._lines = _parse(text)
            log.info(f"{self._path} has changed. Keys: {len(self._lines.accepted)}")
            self._log_refused_lines()

    def _log_refused_lines(self) -> None:
        for number, reason in self._lines.refused.items():
            log.warning(f"{self._path}: line {number} is refused: {reason}.")


def _parse(text: str) -> _Lines:
    """Line by line, because asyncssh skips some bad lines silently and stops at others."""
    lines = _Lines()
    for number, raw_line in enumerate(text.splitlines(), 1):
        line = raw_line.strip()
        if not line or line.startswith("#"):
            continue
        try:
            lines.accepted.append(_parse_line(line))
        except ValueError as error:
            lines.refused[number] = clean_text(str(error))
    return lines


def _parse_line(line: str) -> asyncssh.SSHAuthorizedKeys:
    """Raises `ValueError`, with the reason."""
    # asyncssh reads only ASCII, but a key's comment often holds a name in another alphabet.
    line = line.encode("ascii", "backslashreplace").decode()
    options = authorized_key_options(line)
    if options is None:
        raise ValueError(_NO_KEY)
    for option in options:
        if option not in _ENFORCED_OPTIONS + _OPTIONS_WITHOUT_EFFECT:
            raise ValueError(f"this server does not support the option {option!r}")
    return asyncssh.import_authorized_keys(line)

"""The public keys that a private server lets in."""

from pathlib import Path

import asyncssh

from gomoku_tui.formats.text import decode
from gomoku_tui.protocol.keys import key_file_error
from gomoku_tui.storage.problems import error_cause


class AuthorizedKeys:
    def __init__(self, path: Path) -> None:
        """Raises `NetworkError`."""
        self._keys = read_authorized_keys(path)

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        return self._keys.validate(key, address, address) is not None


def read_authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    """Raises `NetworkError`, also for one bad line, which asyncssh would skip silently."""
    try:
        text = decode(path.read_bytes())
    except (OSError, UnicodeDecodeError) as error:
        raise key_file_error(path, error_cause(error)) from error
    lines = [line.strip() for line in text.split("\n")]
    for number, line in enumerate(lines, 1):
        if line and not line.startswith("#") and not _is_public_key(line):
            raise key_file_error(path, f"line {number} is no public key")
    try:
        return asyncssh.import_authorized_keys("\n".join(lines) + "\n")
    except ValueError as error:  # The file holds no key.
        raise key_file_error(path, str(error)) from error


def _is_public_key(line: str) -> bool:
    try:
        asyncssh.import_authorized_keys(line)
    except ValueError:
        return False
    return True

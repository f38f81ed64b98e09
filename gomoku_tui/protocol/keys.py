"""The private key file that a client and a server each have."""

import os
from pathlib import Path

import asyncssh

from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.storage.problems import error_cause


def load_or_create_key(path: Path) -> asyncssh.SSHKey:
    """Raises `NetworkError`."""
    try:
        if not path.exists():
            _create_key(path)
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:  # asyncssh raises `ValueError` for a damaged key.
        raise key_file_error(path, error_cause(error)) from error


def key_file_error(path: Path, cause: str) -> NetworkError:
    return NetworkError(NetworkErrorKind.FILE, f"{path} ({cause})")


def _create_key(path: Path) -> None:
    """The public half goes beside it."""
    key = asyncssh.generate_private_key("ssh-ed25519", "gomoku-tui")
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_suffix(f".{os.getpid()}.tmp")
    temporary.touch(0o600)
    temporary.write_bytes(key.export_private_key())
    temporary.replace(path)
    key.write_public_key(path.with_suffix(".pub"))

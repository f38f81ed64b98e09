"""Key files: our own, the servers that we have met, and the visitors that a server allows."""

import os
from pathlib import Path

import asyncssh

from gomoku_tui.formats.text import decode
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.storage.problems import error_cause


def own_key(path: Path) -> asyncssh.SSHKey:
    """Makes one the first time, with its public half beside it. Raises `NetworkError`."""
    try:
        if not path.exists():
            key = asyncssh.generate_private_key("ssh-ed25519", "gomoku-tui")
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{os.getpid()}.tmp")
            draft.touch(0o600)
            draft.write_bytes(key.export_private_key())
            draft.replace(path)
            key.write_public_key(path.with_suffix(".pub"))
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        raise _file_error(path, error) from error


def pin(path: Path, server: str, key: asyncssh.SSHKey) -> bool:
    """Whether the key is the one first seen at that server. Raises `NetworkError`."""
    try:
        text = decode(path.read_bytes()) if path.exists() else ""
        known = [words[1] for words in map(str.split, text.splitlines()) if words[:-1] == [server]]
        if not known:
            path.write_text(f"{text.strip()}\n{server} {key.get_fingerprint()}\n".lstrip(), "utf-8")
    except (OSError, ValueError) as error:
        raise _file_error(path, error) from error
    return not known or key.get_fingerprint() in known


def authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    """Raises `NetworkError`, also for one bad line: its owner would be locked out unawares."""
    try:
        lines = [line.strip() for line in decode(path.read_bytes()).split("\n")]
        for number, line in enumerate(lines, 1):
            if line and not line.startswith("#"):
                try:
                    asyncssh.import_authorized_keys(line)
                except ValueError:
                    raise ValueError(f"line {number} is no public key") from None
        return asyncssh.import_authorized_keys("\n".join(lines) + "\n")
    except (OSError, ValueError) as error:
        raise _file_error(path, error) from error


def _file_error(path: Path, error: Exception) -> NetworkError:
    return NetworkError(NetworkErrorKind.FILE, f"{path} ({error_cause(error)})")

"""The file that holds the fingerprint of each server's key, as it was first seen."""

from pathlib import Path

from gomoku_tui.formats.text import decode
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.protocol.keys import key_file_error
from gomoku_tui.storage.problems import error_cause


def check_server_key(path: Path, server: str, fingerprint: str) -> None:
    """Record a new server's key. Raises `NetworkError` if a known server's has changed."""
    try:
        text = decode(path.read_bytes()).text if path.exists() else ""
        known = _fingerprints_of(server, text)
        if not known:
            lines = [*text.strip().splitlines(), f"{server} {fingerprint}"]
            path.write_text("\n".join(lines) + "\n", "utf-8")
    except (OSError, UnicodeError) as error:
        raise key_file_error(path, error_cause(error)) from error
    if known and fingerprint not in known:
        raise NetworkError(NetworkErrorKind.KEY_CHANGED, str(path))


def _fingerprints_of(server: str, text: str) -> list[str]:
    fingerprints = []
    for line in text.splitlines():
        words = line.split()
        if len(words) == 2 and words[0] == server:
            fingerprints.append(words[1])
    return fingerprints

"""The folder that keeps the compiled engine. The app may import this: it needs no Numba.

Damaged machine code can crash the process, so a file is loaded only if it has its checksum.
"""

import hashlib
import json
import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import Final

import platformdirs

_CHECKSUMS: Final = "checksums.json"
_COMPLETE: Final = "complete"
_CACHED_FILES: Final = ("*.npy", "*/*.nbi", "*/*.nbc")

write_failed: Final = Event()


@cache
def folder() -> Path:
    """Its name is a hash of all the sources, since Numba misses a change in a called file.

    Their path counts too, because Numba compiles each install by itself.
    """
    package = Path(__file__).resolve().parent
    sources = sorted(package.glob("*.py"))
    numba = find_spec("numba")
    if numba and numba.origin:
        sources += Path(numba.origin).parent.glob("_version.py")
    bounds_check = os.environ.get("NUMBA_BOUNDSCHECK")
    digest = hashlib.sha256(os.fsencode(f"{package}{sys.version}{bounds_check}"))
    for source in sources:
        digest.update(source.read_bytes())
    return platformdirs.user_cache_path("gomoku-tui", appauthor=False) / digest.hexdigest()[:16]


@cache
def is_usable() -> bool:
    """Whether the folder can be written. The first call removes its damaged files."""
    try:
        folder().mkdir(parents=True, exist_ok=True)
        _remove_damaged_files()
    except OSError:
        return False
    return os.access(folder(), os.W_OK)


def store(name: str, content: bytes) -> None:
    """If the disk allows. Another engine may read the file at any moment."""
    temporary = folder() / f"{name}.{os.getpid()}.tmp"
    try:
        temporary.write_bytes(content)
        temporary.replace(folder() / name)
    except OSError:
        write_failed.set()
        with suppress(OSError):
            temporary.unlink()


def record_new_files() -> None:
    store(_CHECKSUMS, json.dumps(_checksums()).encode())


def is_complete() -> bool:
    return os.path.exists(folder() / _COMPLETE)  # noqa: PTH110 (Path.exists can raise)


def mark_complete() -> None:
    if is_usable() and not write_failed.is_set():
        store(_COMPLETE, b"")


def _remove_damaged_files() -> None:
    present = _checksums()
    try:
        recorded = dict(json.loads((folder() / _CHECKSUMS).read_bytes()))
    except (OSError, ValueError, TypeError):
        recorded = {}
    if present != recorded or not present:
        (folder() / _COMPLETE).unlink(missing_ok=True)
    for name, checksum in present.items():
        if checksum is None or checksum != recorded.get(name):
            (folder() / name).unlink(missing_ok=True)


def _checksums() -> dict[str, int | None]:
    paths = [path for pattern in _CACHED_FILES for path in folder().glob(pattern)]
    return {str(path.relative_to(folder())): _checksum(path) for path in paths}


def _checksum(path: Path) -> int | None:
    try:
        return zlib.crc32(path.read_bytes())
    except OSError:
        return None

"""The folder that keeps the compiled engine. The app may import this: it needs no Numba."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import platformdirs


@cache
def folder() -> Path:
    """Its name is a hash of all the sources, since Numba misses a change in a called file."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    numba = find_spec("numba")
    if numba and numba.origin:
        sources += Path(numba.origin).parent.glob("_version.py")
    bounds_check = os.environ.get("NUMBA_BOUNDSCHECK")
    digest = hashlib.sha256(f"{sys.version}{bounds_check}".encode())
    for source in sources:
        digest.update(source.read_bytes())
    return platformdirs.user_cache_path("gomoku-tui", appauthor=False) / digest.hexdigest()[:16]


@cache
def is_writable() -> bool:
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
    return os.access(folder(), os.W_OK)


def is_complete() -> bool:
    return os.path.exists(folder() / "complete")  # noqa: PTH110 (Path.exists can raise)


def mark_complete() -> None:
    with suppress(OSError):
        (folder() / "complete").touch()

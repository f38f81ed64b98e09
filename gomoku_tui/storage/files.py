"""The user's own files. Only a local app is given this."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gomoku_tui.formats.errors import read_limited


class Files:
    """Every method may raise `OSError`."""

    def path(self, text: str) -> Path:
        """As people type or drop one into a terminal."""
        path = Path(text.strip().strip("'\""))
        with suppress(RuntimeError):  # No such user.
            path = path.expanduser()
        return path.absolute()

    def listing(self, folder: Path) -> list[tuple[str, bool]]:
        """Each name that is not hidden, and whether it is a folder. Folders come first."""
        with os.scandir(folder) as entries:
            found = [(each.name, each.is_dir()) for each in entries if each.name[0] != "."]
        return sorted(found, key=lambda entry: (not entry[1], entry[0].casefold()))

    def read(self, path: Path) -> bytes:
        """Raises `FormatError` too, for one that is too large."""
        with path.open("rb") as file:
            return read_limited(file)

    def write(self, path: Path, pieces: Iterable[str], *, overwrite: bool) -> None:
        """The whole text or none of it. Raises `FileExistsError` unless told to overwrite."""
        target = path.resolve()
        if target.exists() and not target.is_file():  # Such as /dev/stdout.
            draft = target
        elif target.exists() and not overwrite:
            raise FileExistsError(path)
        else:
            draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
                file.writelines(pieces)
            if draft != target:
                with suppress(OSError):  # There may be no old file, or no permissions to copy.
                    draft.chmod(target.stat().st_mode)
                draft.replace(target)
        finally:
            if draft != target:
                draft.unlink(missing_ok=True)

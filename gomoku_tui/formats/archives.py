"""Opens .gz and .zip, within the size limit, and names the archives that it cannot open."""

import gzip
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import PurePosixPath
from typing import Final

from gomoku_tui.formats.errors import MEGABYTE, FormatError, FormatErrorKind, check_size

GZIP: Final = b"\x1f\x8b\x08"
ZIP: Final = (b"PK\x03\x04", b"PK\x05\x06")
_OTHERS: Final = {
    ZIP[0]: "ZIP",  # Inside another archive.
    b"Rar!\x1a\x07": "RAR",
    b"7z\xbc\xaf\x27\x1c": "7z",
    b"\xfd7zXZ\0": "XZ",
    b"BZh": "bzip2",
}
_TAR: Final = b"ustar"
_TAR_OFFSET: Final = 257


def refuse_other_archives(data: bytes) -> None:
    for signature, name in _OTHERS.items():
        if data.startswith(signature):
            raise FormatError(FormatErrorKind.OTHER_ARCHIVE, name)
    if data.startswith(_TAR, _TAR_OFFSET):
        raise FormatError(FormatErrorKind.OTHER_ARCHIVE, "tar")


def unpack_gzip(data: bytes) -> bytes:
    """It is measured first, so that one past the limit takes no memory."""
    with _as_format_error(), gzip.open(BytesIO(data)) as file:
        while file.read(MEGABYTE):
            check_size(file.tell())
        file.seek(0)
        return file.read()


def zip_members(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each file that is not hidden, with its path. No more is unpacked than the list declares."""
    with _as_format_error(), zipfile.ZipFile(BytesIO(data)) as archive:
        members = [each for each in archive.infolist() if not each.filename.endswith("/")]
        check_size(sum(each.file_size for each in members))
        for member in members:
            if not PurePosixPath(member.filename).name.startswith("."):
                with archive.open(member) as file:
                    yield member.filename, file.read(member.file_size)


@contextmanager
def _as_format_error() -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError) as error:
        raise FormatError(FormatErrorKind.BAD_ARCHIVE, str(error)) from error
    except RuntimeError as error:  # A password, or an unknown method of packing.
        raise FormatError(FormatErrorKind.OTHER_ARCHIVE, "ZIP") from error

"""Reads rows from the pages of a SQLite file that SQLite refuses. It never writes.

SQL cannot get past a damaged header, schema or inner page, though the rows behind it are whole.
The format is described at https://www.sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, Final, NamedTuple

from gomoku_tui.storage.connections import companion

Value = int | float | str | bytes | None

_MAGIC: Final = b"SQLite format 3\0"
_HEADER_BYTES: Final = 100
_DEFAULT_PAGE_SIZE: Final = 4096  # SQLite's, which the app never changes.
_PAGE_SIZES: Final = [1 << power for power in range(9, 16)]
_LOG_HEADER_BYTES: Final = 32
_FRAME_HEADER: Final = struct.Struct(">II8s8x")  # The page, non-zero for a commit, and the salt.

# The first byte of a page. A table WITHOUT ROWID is stored as an index.
_INDEX_INNER: Final = 2
_TABLE_INNER: Final = 5
_INDEX_LEAF: Final = 10
_TABLE_LEAF: Final = 13

# By a value's serial type. From `_FIRST_BLOB` on, even types are blobs and odd ones texts.
_CONSTANTS: Final = {0: None, 8: 0, 9: 1}
_INTEGER_BYTES: Final = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_FLOAT: Final = 7
_FIRST_BLOB: Final = 12

_DAMAGE: Final = (ValueError, IndexError, struct.error, OSError)


class Row(NamedTuple):
    rowid: int | None  # None in an index.
    values: list[Value]


@dataclass(slots=True)
class Tree:
    pages: list[int] = field(default_factory=list)
    is_whole: bool = True


class _Page(NamedTuple):
    data: bytes
    kind: int
    cells: tuple[int, ...]  # Their offsets.
    last_child: int


class RawFile:
    def __init__(self, path: Path, open_files: ExitStack) -> None:
        """It includes what was committed to the write-ahead log. Raises `OSError`."""
        self._file = open_files.enter_context(path.open("rb"))
        self._page_size = _DEFAULT_PAGE_SIZE
        self._logged: dict[int, tuple[BinaryIO, int]] = {}  # Each page's latest copy in the log.
        stated_size = int.from_bytes(self._header()[16:18])
        if stated_size in _PAGE_SIZES:
            self._page_size = stated_size
        self._page_count = -(-path.stat().st_size // self._page_size)
        with suppress(OSError):
            log = companion(path, "-wal")
            self._read_log(open_files.enter_context(log.open("rb")))
        header = self._header()
        self._usable_size = self._page_size - int.from_bytes(header[20:21])
        self._first_free_page = int.from_bytes(header[32:36])
        self.user_version = int.from_bytes(header[60:64])  # 0 if the header is lost.

    def tree(self, root: int) -> Tree:
        """The pages of a table or an index that can be reached from its root."""
        tree = Tree()
        seen = set()
        waiting = [root]
        while waiting:
            number = waiting.pop()
            try:
                if number in seen:
                    raise ValueError("a page is linked twice")
                seen.add(number)
                waiting += reversed(_children(self._parse_page(number)))
                tree.pages.append(number)
            except _DAMAGE:
                tree.is_whole = False
        return tree

    def rows(self, number: int) -> Iterator[Row]:
        """Those on one page that can be read."""
        try:
            page = self._parse_page(number)
        except _DAMAGE:
            return
        if page.kind == _TABLE_INNER:
            return
        for offset in page.cells:
            try:
                row = self._read_row(page, offset)
            except _DAMAGE:
                continue
            yield row

    def free_pages(self) -> set[int]:
        """They may still hold rows that were deleted."""
        pages: set[int] = set()
        trunk = self._first_free_page
        with suppress(*_DAMAGE):
            while trunk and trunk not in pages:
                pages.add(trunk)
                data = self._read_page(trunk)
                trunk, count = struct.unpack_from(">II", data)
                pages.update(struct.unpack_from(f">{count}I", data, 8))
        return pages

    def _header(self) -> bytes:
        """Empty if it is lost."""
        with suppress(*_DAMAGE):
            header = self._read_page(1)[:_HEADER_BYTES]
            if header.startswith(_MAGIC):
                return header
        return b""

    def _read_log(self, log: BinaryIO) -> None:
        log_salt = log.read(_LOG_HEADER_BYTES)[16:24]
        frame_size = _FRAME_HEADER.size + self._page_size
        uncommitted = {}
        frame = log.read(frame_size)
        while len(frame) == frame_size:
            number, is_commit, salt = _FRAME_HEADER.unpack_from(frame)
            if salt != log_salt:  # The rest is left from an earlier use of the log.
                return
            uncommitted[number] = (log, log.tell() - self._page_size)
            if is_commit:
                self._logged |= uncommitted
                uncommitted = {}
            frame = log.read(frame_size)

    @property
    def page_numbers(self) -> list[int]:
        return sorted({*range(1, self._page_count + 1), *self._logged})

    def _read_page(self, number: int) -> bytes:
        if number < 1:
            raise ValueError("there is no page 0")
        file, offset = self._logged.get(number, (self._file, (number - 1) * self._page_size))
        file.seek(offset)
        return file.read(self._page_size)

    def _parse_page(self, number: int) -> _Page:
        data = self._read_page(number)
        start = _HEADER_BYTES if number == 1 else 0
        kind, count, last_child = struct.unpack_from(">B2xH3xI", data, start)
        if kind in (_TABLE_LEAF, _INDEX_LEAF):
            return _Page(data, kind, struct.unpack_from(f">{count}H", data, start + 8), 0)
        if kind in (_TABLE_INNER, _INDEX_INNER):
            return _Page(data, kind, struct.unpack_from(f">{count}H", data, start + 12), last_child)
        raise ValueError("it is no page of a tree")

    def _read_row(self, page: _Page, offset: int) -> Row:
        if page.kind == _INDEX_INNER:
            offset += 4  # The number of a child.
        size, offset = _read_varint(page.data, offset)
        rowid = None
        if page.kind == _TABLE_LEAF:
            rowid, offset = _read_varint(page.data, offset)
        local_size = self._bytes_on_page(page.kind, size)
        record = page.data[offset : offset + local_size]
        if local_size < size:
            [first_page] = struct.unpack_from(">I", page.data, offset + local_size)
            record += self._read_overflow(first_page, size - local_size)
        return Row(rowid, _decode_record(record))

    def _bytes_on_page(self, kind: int, size: int) -> int:
        """The format's rule for how much of a long record stays on its page."""
        usable = self._usable_size
        most = usable - 35 if kind == _TABLE_LEAF else (usable - 12) * 64 // 255 - 23
        if size <= most:
            return size
        least = (usable - 12) * 32 // 255 - 23
        filling = least + (size - least) % (usable - 4)
        return filling if filling <= most else least

    def _read_overflow(self, number: int, size: int) -> bytes:
        content = bytearray()
        seen = set()
        while len(content) < size:
            if number in seen:
                raise ValueError("a page is linked twice")
            seen.add(number)
            data = self._read_page(number)
            [number] = struct.unpack_from(">I", data)
            content += data[4 : self._usable_size]
        return bytes(content[:size])


def _children(page: _Page) -> list[int]:
    if page.kind in (_TABLE_LEAF, _INDEX_LEAF):
        return []
    children = [int.from_bytes(page.data[offset : offset + 4]) for offset in page.cells]
    return [*children, page.last_child]


def _read_varint(data: bytes, offset: int) -> tuple[int, int]:
    """The number, and the offset after it. No size or id here takes the longest form."""
    number = 0
    for position in range(offset, offset + 8):
        byte = data[position]
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            return number, position + 1
    raise ValueError("the number is too long")


def _decode_record(record: bytes) -> list[Value]:
    header_size, offset = _read_varint(record, 0)
    start = header_size
    values: list[Value] = []
    while offset < header_size:
        serial_type, offset = _read_varint(record, offset)
        if serial_type in _CONSTANTS:
            values.append(_CONSTANTS[serial_type])
            continue
        end = start + _size_of(serial_type)
        values.append(_decode_value(serial_type, record[start:end]))
        start = end
    if start != len(record):
        raise ValueError("the values do not fill the record")
    return values


def _size_of(serial_type: int) -> int:
    if serial_type >= _FIRST_BLOB:
        return (serial_type - _FIRST_BLOB) // 2
    if serial_type > _FLOAT:
        raise ValueError("the type is reserved")
    return _INTEGER_BYTES.get(serial_type, 8)


def _decode_value(serial_type: int, data: bytes) -> Value:
    if serial_type in _INTEGER_BYTES:
        return int.from_bytes(data, signed=True)
    if serial_type == _FLOAT:
        return float(struct.unpack(">d", data)[0])
    if serial_type % 2 == 0:
        return data
    if b"\0\0" in data:
        raise ValueError("part of the text was wiped")
    return data.decode()

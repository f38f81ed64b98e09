"""Text files, however they were saved."""

import codecs


def decode(data: bytes) -> str:
    """With `\\n` line ends. Raises `UnicodeDecodeError`."""
    try:
        text = data.decode(wide_encoding(data) or "utf-8-sig")
    except UnicodeDecodeError:
        if wide_encoding(data):
            raise
        text = data.decode("gb18030")  # What Notepad calls ANSI on a Chinese system.
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_somehow(data: bytes) -> str:
    """For names and comments, where a wrong letter is better than no game."""
    try:
        return decode(data)
    except UnicodeDecodeError:
        return decode(data.decode(wide_encoding(data) or "cp1252", "replace").encode())


def wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    for zeros, others, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        if data[zeros:4:2] == b"\0\0" and all(8 < byte < 127 for byte in data[others:4:2]):
            return encoding
    return None

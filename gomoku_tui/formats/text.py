"""Decodes a text file whose encoding is not known."""

import codecs


def decode(data: bytes) -> str:
    """The text, with `\\n` line ends. Raises `UnicodeDecodeError`."""
    encoding = wide_encoding(data)
    if encoding:
        return _normalise_line_ends(data.decode(encoding))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("gb18030")  # What Notepad calls ANSI on a Chinese system.
    return _normalise_line_ends(text)


def decode_leniently(data: bytes) -> str:
    """Never raises, so that a bad byte in a name or a comment does not lose the game."""
    try:
        return decode(data)
    except UnicodeDecodeError:
        text = data.decode(wide_encoding(data) or "cp1252", "replace")
        return decode(text.encode())


def wide_encoding(data: bytes) -> str | None:
    """The name of the encoding if the data is UTF-16 or UTF-32."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a byte order mark, UTF-16 shows as ASCII with a zero beside each character.
    even_bytes = data[0:4:2]
    odd_bytes = data[1:4:2]
    if odd_bytes == b"\0\0" and _is_ascii_text(even_bytes):
        return "utf-16-le"
    if even_bytes == b"\0\0" and _is_ascii_text(odd_bytes):
        return "utf-16-be"
    return None


def _is_ascii_text(data: bytes) -> bool:
    return all(ord("\t") <= byte <= ord("~") for byte in data)


def _normalise_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")

"""Text files, however they were saved."""

import codecs


def decode(data: bytes) -> str:
    """With `\\n` line ends. Raises `UnicodeDecodeError`."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("gb18030")  # What Notepad calls ANSI on a Chinese system.
    return text.replace("\r\n", "\n").replace("\r", "\n")

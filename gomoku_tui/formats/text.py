"""Turns bytes into text. No other module does that for a file."""

import codecs
import re
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

CHINESE: Final = ("gb18030",)
CHINESE_OR_WESTERN: Final = (*CHINESE, "cp1252")
UNICODE: Final = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
_ALIASES: Final = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_ANY_MESS: Final = 100  # Game files are full of brackets, which the default takes for a bad guess.
_LINE: Final = re.compile(r"^.*$", re.MULTILINE)

NumberedLine = tuple[int, str]


class Decoded(NamedTuple):
    text: str  # With `\n` line ends.
    encoding: str


def decode(
    data: bytes, candidates: Sequence[str] = (*UNICODE, *CHINESE), *, trusts_utf8: bool = True
) -> Decoded:
    """Raises `UnicodeError` if none of the candidates fits."""
    from charset_normalizer import from_bytes  # Slow to import.

    matches = from_bytes(
        data, cp_isolation=list(candidates), threshold=_ANY_MESS, preemptive_behaviour=False
    )
    # The library can rank valid UTF-8 with symbols such as ★ below GB18030.
    in_utf8 = [each for each in matches if each.encoding == "utf_8" and b"\0" not in data]
    best = in_utf8[0] if in_utf8 and trusts_utf8 else matches.best()
    if best is None:
        raise UnicodeError("it is not text in a known encoding")
    text = str(best).removeprefix("\ufeff")
    return Decoded(with_plain_line_ends(text), best.encoding)


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoding_named(name: str) -> str:
    """Its name as `decode` takes it. Empty if there is no such encoding."""
    from charset_normalizer.constant import IANA_SUPPORTED

    try:
        known = codecs.lookup(name.strip()).name.replace("-", "_")
    except (LookupError, ValueError):
        return ""
    known = _ALIASES.get(known, known).removesuffix("_sig")
    if known == "iso8859_1":
        return "cp1252"  # It has the same letters, and is what such files really use.
    return known if known in IANA_SUPPORTED else ""


def numbered_lines(text: str) -> Iterator[NumberedLine]:
    """Those that are not blank, stripped, and one at a time: a list of them can be very large."""
    for number, line in enumerate(_LINE.finditer(text), 1):
        stripped = line[0].strip()
        if stripped:
            yield number, stripped

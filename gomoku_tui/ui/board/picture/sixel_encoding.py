"""Encodes an image as sixel: bands of six rows, each drawn once for each of its colours."""

import re
from collections.abc import Sequence
from math import dist
from typing import Final, cast

from PIL import Image

_REGISTERS: Final = 16  # As on a VT340, and so in `xterm -ti vt340`.
_BAND: Final = 6
_TO_CHARACTERS: Final = bytes((63 + bits) % 256 for bits in range(256))
_RUN: Final = re.compile(r"(.)\1{3,}")

Rgb = tuple[int, int, int]


class SixelEncoder:
    def __init__(self, colours: Sequence[Rgb]) -> None:
        """All images take their colours from these, so that they match where they meet."""
        self._colours = colours
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette([channel for colour in colours for channel in colour])

    def encode(self, image: Image.Image) -> str:
        indexed = image.quantize(palette=self._palette, dither=Image.Dither.NONE)
        by_use = sorted(indexed.getcolors() or [], reverse=True)
        used = _most_needed({self._colours[cast(int, index)]: count for count, index in by_use})
        registers = bytes(_nearest(colour, used) for colour in self._colours)
        pixels = indexed.tobytes().translate(registers.ljust(256, b"\0"))
        width, height = image.size
        rows = [pixels[y * width : (y + 1) * width] for y in range(height)]
        bands = [_band(rows[y : y + _BAND]) for y in range(0, height, _BAND)]
        definitions = "".join(_definition(*each) for each in enumerate(used))
        # The 1 leaves alone the rows of the last band that lie below the image.
        return f'\x1bP0;1q"1;1;{width};{height}{definitions}{"-".join(bands)}\x1b\\'


def _most_needed(counts: dict[Rgb, int]) -> list[Rgb]:
    """As many as there are registers. A rare colour stays if no other is like it."""
    kept = list(counts)

    def error_without(colour: Rgb) -> float:
        distance = min(dist(colour, other) for other in kept if other != colour)
        return counts[colour] * distance**4

    while len(kept) > _REGISTERS:
        kept.remove(min(kept, key=error_without))
    return kept


def _nearest(colour: Rgb, choices: list[Rgb]) -> int:
    return min(range(len(choices)), key=lambda index: dist(colour, choices[index]))


def _definition(register: int, colour: Rgb) -> str:
    red, green, blue = (round(channel * 100 / 255) for channel in colour)
    return f"#{register};2;{red};{green};{blue}"


def _band(rows: list[bytes]) -> str:
    """The first colour fills the band, which takes one run, and the others are drawn over it."""
    width = len(rows[0])
    pixels = b"".join(rows)
    first, *others = sorted(set(pixels), key=pixels.count, reverse=True)
    passes = [(first, bytes([(1 << len(rows)) - 1]) * width)]
    passes += [(register, _columns_of(register, rows)) for register in others]
    return "$".join(f"#{register}{_shortened(columns)}" for register, columns in passes)


def _columns_of(register: int, rows: list[bytes]) -> bytes:
    """A byte for each column, with a bit for each row in which it has that colour."""
    is_register = bytearray(256)
    is_register[register] = 1
    columns = 0
    for bit, row in enumerate(rows):
        columns |= int.from_bytes(row.translate(is_register)) << bit
    return columns.to_bytes(len(rows[0]))


def _shortened(columns: bytes) -> str:
    text = columns.rstrip(b"\0").translate(_TO_CHARACTERS).decode()
    return _RUN.sub(lambda run: f"!{len(run[0])}{run[1]}", text)

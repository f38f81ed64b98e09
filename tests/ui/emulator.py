"""A terminal for tests. It decodes text with pyte, and pictures by their specifications."""

import asyncio
import re
from base64 import b64decode
from functools import lru_cache
from io import BytesIO

import pyte
from PIL import Image

from tools.pty_session import ANSWERS

CELL_WIDTH = 10
CELL_HEIGHT = 20
NOTHING = (0, 0, 0, 0)
PICTURE_CODE = re.compile(r"(\x1b[_P].*?\x1b\\|\x1b\].*?\x07|\x1b\[>c|\x1b\[\?1016\$p)")
SIXEL_TOKEN = re.compile(r"#(\d+);2;(\d+);(\d+);(\d+)|#(\d+)|(?:!(\d+))?([?-~])|([$-])")


@lru_cache(maxsize=256)  # Many tests draw the same board.
def decode_sixel(code):
    header = re.fullmatch(r'\x1bP0;1q"1;1;(\d+);(\d+)(.*)\x1b\\', code)
    image = Image.new("RGBA", (int(header[1]), int(header[2])))
    assert image.width <= 1000  # xterm's limits. It drops a last band that would pass them.
    assert image.height <= 996
    pixels = image.load()
    registers = {}
    x = y = 0
    for token in SIXEL_TOKEN.finditer(header[3]):
        if token[1]:
            assert int(token[1]) < 16
            percents = map(int, token.group(2, 3, 4))
            registers[token[1]] = tuple(round(percent * 2.55) for percent in percents)
        elif token[5]:
            colour = registers[token[5]]
        elif token[7]:
            rows = [y + bit for bit in range(6) if ord(token[7]) - 63 & 1 << bit]
            for _repeat in range(int(token[6] or 1)):
                for row in rows:
                    pixels[x, row] = colour
                x += 1
        else:
            x = 0
            y += 6 * (token[8] == "-")
    return image


class _Screen(pyte.Screen):
    """Text wipes out the sixels under it."""

    def draw(self, data):
        left = self.cursor.x
        super().draw(data)
        top = self.cursor.y * CELL_HEIGHT
        self.sixels.paste(
            NOTHING, (left * CELL_WIDTH, top, self.cursor.x * CELL_WIDTH, top + CELL_HEIGHT)
        )

    def erase_in_display(self, *arguments, **options):
        super().erase_in_display(*arguments, **options)
        self.sixels.paste(NOTHING, (0, 0, *self.sixels.size))


class Emulator:
    encoding = "utf-8"
    pixels = (0, 0)

    def __init__(self, kind, size=(80, 24), **environment):
        self.environment = {"TERM": "xterm-256color", **environment}
        self.written = ""
        self.images = {}
        self.placements = {}
        self._answer = ANSWERS[kind]
        self._input = asyncio.Queue()
        self._screen = _Screen(*size)
        self._stream = pyte.Stream(self._screen)
        self._set_size(size)
        self._chunks = []

    # For the app

    def write(self, text):
        self.written += text
        for part in PICTURE_CODE.split(text):
            if part.startswith("\x1b_G"):
                self._run_kitty_command(part[3:-2])
            elif part.startswith("\x1bP"):
                self._screen.sixels.alpha_composite(decode_sixel(part), self._cursor_pixel)
            elif not PICTURE_CODE.match(part):
                self._stream.feed(part)
        if "\x1b[c" in text and self._answer:
            self.send(self._answer)

    async def read(self):
        return await self._input.get()

    async def pace(self, keys):
        await asyncio.sleep(0)

    # For the test

    def send(self, data):
        self._input.put_nowait(data.encode() if isinstance(data, str) else data)

    def resize(self, size):
        self._screen.resize(size[1], size[0])
        self._set_size(size)
        self.send(b"")

    def hide_and_show(self):
        """As in xterm, which then loses its sixels."""
        self._set_size(self.size)
        if (1004 << 5) in self._screen.mode:  # pyte's number for focus reports.
            self.send("\x1b[O\x1b[I")

    @property
    def has_unread_input(self):
        return not self._input.empty()

    @property
    def text(self):
        rows = (self._screen.buffer[y] for y in range(self.size[1]))
        return "\n".join("".join(row[x].data for x in range(self.size[0])) for row in rows)

    @property
    def picture(self):
        """All pictures, without the text."""
        picture = self._screen.sixels.copy()
        for _z, image, corner in sorted(self.placements.values(), key=lambda each: each[0]):
            picture.alpha_composite(image, corner)
        return picture

    def covered_text(self):
        alpha = self.picture.getchannel("A").reduce((CELL_WIDTH, CELL_HEIGHT))
        width, height = self.size
        cells = ((x, y) for y in range(height) for x in range(width) if alpha.getpixel((x, y)))
        return "".join(self._screen.buffer[y][x].data for x, y in cells).strip()

    def _set_size(self, size):
        self.size = size
        self._screen.sixels = Image.new("RGBA", (size[0] * CELL_WIDTH, size[1] * CELL_HEIGHT))

    @property
    def _cursor_pixel(self):
        return self._screen.cursor.x * CELL_WIDTH, self._screen.cursor.y * CELL_HEIGHT

    def _run_kitty_command(self, command):
        control, _, payload = command.partition(";")
        keys = dict(pair.split("=") for pair in control.split(","))
        action = keys.get("a", "t")
        assert keys.get("q") == "2" or action == "q"
        if action == "t":
            self._receive_chunk(keys, payload)
        elif action == "p":
            self._place(keys)
        elif action == "d" and keys["d"] == "i":
            del self.placements[keys["i"], keys["p"]]
        elif action == "d":
            self.placements = {k: v for k, v in self.placements.items() if k[0] != keys["i"]}
            # kitty 0.26 then frees every image that has no placement.
            placed = {image for image, _placement in self.placements}
            self.images = {k: v for k, v in self.images.items() if k in placed}

    def _receive_chunk(self, keys, payload):
        assert len(payload) <= 4096
        self._chunks.append((keys, payload))
        if keys["m"] == "0":
            png = b64decode("".join(payload for _keys, payload in self._chunks))
            self.images[self._chunks[0][0]["i"]] = Image.open(BytesIO(png)).convert("RGBA")
            self._chunks = []

    def _place(self, keys):
        image = self.images[keys["i"]]
        x, y, width, height, right, down, z = (int(keys.get(key, 0)) for key in "xywhXYz")
        assert right < CELL_WIDTH
        assert down < CELL_HEIGHT
        image = image.crop((x, y, x + (width or image.width), y + (height or image.height)))
        left, top = self._cursor_pixel
        self.placements[keys["i"], keys["p"]] = (z, image, (left + right, top + down))

"""Tells a file's format by its content, and passes it to that format's reader."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import Final

from gomoku_tui.core.rules import Rule
from gomoku_tui.formats import (
    archives,
    bdt,
    c5,
    links,
    playok,
    pos,
    psq,
    renlib,
    sav,
    sgf,
    xml_games,
)
from gomoku_tui.formats.encodings import Encodings, parts_by_declaration
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.text import with_plain_line_ends
from gomoku_tui.formats.tree import Game, LazyGame, failing

_HEAD_CHARACTERS: Final = 64 * 1024
_CONTROL_CHARACTER: Final = re.compile(rb"[\0-\x08\x0e-\x19]")
_OFFICE_SUFFIXES: Final = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp")  # They are ZIP files.
_ASCII_TEXT: Final = re.compile(rb"[\t\n\r -~]*")
NO_GAME_FILE: Final = (
    FormatErrorKind.UNKNOWN_FORMAT,
    FormatErrorKind.NOT_TEXT,
    FormatErrorKind.EMPTY,
)

_Reader = Callable[[str], Iterable[LazyGame]]


@dataclass(frozen=True, slots=True)
class ReadOptions:
    rule: Rule | None = None  # For games that state none.
    size: int | None = None  # For moves that come without one.
    encodings: Encodings = field(default_factory=Encodings)


_DEFAULTS: Final = ReadOptions()


def read_games(
    content: bytes | str, file_name: str = "", options: ReadOptions = _DEFAULTS
) -> list[LazyGame]:
    """At least one game, or `FormatError`."""
    return list(iter_games(content, file_name, options))


def iter_games(content: bytes | str, file_name: str, options: ReadOptions) -> Iterator[LazyGame]:
    """As `read_games`, without keeping them all."""
    if isinstance(content, str):
        # A command line holds bytes that are not text as surrogates, which cannot be stored.
        text = content.encode(errors="replace").decode()
        games = _read_text(with_plain_line_ends(text), file_name, options)
    elif content.startswith(archives.ZIP):
        games = _read_zip(content, options)
    else:
        games = _read_file(content, file_name, options)
    is_empty = True
    for game in games:
        is_empty = False
        yield partial(_with_rule, game, options.rule) if options.rule else game
    if is_empty:
        raise FormatError(FormatErrorKind.EMPTY)


def is_game_text(text: str) -> bool:
    return _reader_for(text, "", _DEFAULTS) is not None


def _read_zip(data: bytes, options: ReadOptions) -> Iterator[LazyGame]:
    """Files of other kinds, such as a list of results, are passed over."""
    for path, content in archives.zip_members(data):
        if path.lower().endswith(_OFFICE_SUFFIXES):
            continue
        try:
            for game in _read_file(content, PurePosixPath(path).name, options):
                yield partial(_from_member, game, path)
        except FormatError as error:
            if error.kind not in NO_GAME_FILE:
                yield partial(_from_member, failing(error), path)


def _read_file(data: bytes, file_name: str, options: ReadOptions) -> Iterable[LazyGame]:
    if data.startswith(archives.GZIP):
        data = archives.unpack_gzip(data)
        file_name = re.sub(r"(?i)\.gz$", "", file_name)
    archives.refuse_other_archives(data)
    if data.startswith(renlib.MAGIC):
        return [renlib.read_library(data, options.encodings)]
    try:
        text, guess = _decode(data, options.encodings)
        games = _read_text(text, file_name, options)
    except FormatError as error:
        is_unknown = error.kind in NO_GAME_FILE
        game = _read_without_signature(data, file_name, options) if is_unknown else None
        if not game:
            raise
        return [game]
    return (partial(_with_guess, game, guess) for game in games) if guess else games


def _decode(data: bytes, encodings: Encodings) -> tuple[str, str]:
    parts = [encodings.decode(part) for part in parts_by_declaration(data)]
    return "".join(text for text, _guess in parts), max(guess for _text, guess in parts)


def _read_without_signature(data: bytes, file_name: str, options: ReadOptions) -> LazyGame | None:
    """RenLib's two oldest formats. So little marks them that the file's name must not object."""
    suffix = PurePosixPath(file_name).suffix.lower()
    may_be_line = suffix == ".pos" or (not suffix and not _ASCII_TEXT.fullmatch(data))
    if may_be_line and renlib.has_line_length(data):
        return partial(renlib.read_line, data)
    may_be_library = suffix == ".lib" or (not suffix and _CONTROL_CHARACTER.search(data))
    if may_be_library and data.startswith(renlib.CENTRE):
        return renlib.read_library(data, options.encodings)
    return None


def _read_text(text: str, file_name: str, options: ReadOptions) -> Iterable[LazyGame]:
    reader = _reader_for(text, file_name, options)
    if not reader:
        is_blank = not text or text.isspace()
        raise FormatError(FormatErrorKind.EMPTY if is_blank else FormatErrorKind.UNKNOWN_FORMAT)
    return reader(text)


def _reader_for(text: str, file_name: str, options: ReadOptions) -> _Reader | None:
    head = text[:_HEAD_CHARACTERS].lstrip()
    if "\0" in head.rstrip("\0"):
        return None
    readers: list[tuple[Callable[[str], object], _Reader]] = [
        (xml_games.recognises, xml_games.read),
        (psq.HEADER.match, lambda text: [partial(psq.read, text, file_name)]),
        (playok.recognises, playok.read),
        (c5.recognises, c5.read),
        (bdt.recognises, bdt.read),
        (sav.recognises, sav.read),
        (links.recognises, partial(links.read, size=options.size)),
        (sgf.recognises, sgf.read),
        (pos.recognises, partial(pos.read, size=options.size)),
    ]
    return next((read for recognises, read in readers if recognises(head)), None)


def _with_rule(lazy_game: LazyGame, rule: Rule) -> Game:
    game = lazy_game()
    if not game.rule:
        game.rule = rule
        game.rule_is_given = True
    return game


def _with_guess(lazy_game: LazyGame, encoding: str) -> Game:
    game = lazy_game()
    game.guessed_encoding = encoding
    return game


def _from_member(lazy_game: LazyGame, path: str) -> Game:
    try:
        return lazy_game()
    except FormatError as error:
        error.member = path
        raise

"""The settings file: theme, language, engine and the set-up forms' last choices."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Final, Literal, Protocol

import msgspec

from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import DEFAULT_LEVEL, DEFAULT_WINS, TOP_LEVEL
from gomoku_tui.formats.encodings import Encodings
from gomoku_tui.formats.text import CHINESE, CHINESE_OR_WESTERN, decode, encoding_named
from gomoku_tui.formats.toml import parse_toml
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import ProblemKind, StorageProblem, error_cause
from gomoku_tui.storage.thread import StorageThread

ThemeName = Literal["kaya", "paper", "midnight", "contrast", "colourblind"]
Language = Literal["auto", "en", "zh"]
BoardStyle = Literal["auto", "text", "kitty", "sixel"]
First = Literal["1", "2", "random"]

OTHER_ENGINE: Final = 0  # In place of a level.
MOST_LINES: Final = 9
MOST_THREADS: Final = 16
_KEYWORDS: Final = {
    *("theme", "board", "language", "solve_by"),
    *("rule", "opening", "first", "clock", "move_time"),
}


class Terms(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A match as the form or the flags ask for it. An empty name stands for the default one."""

    names: tuple[str, str] = ("", "")
    rule: Rule = Rule.FREESTYLE
    opening: Opening = Opening.FREE
    size: int = DEFAULT_SIZE
    wins: int = DEFAULT_WINS
    first: First = "1"
    keep_colours: bool = False
    clock: str = ""
    move_time: str = ""
    assisted: bool = True  # False rules out undo and hints.
    named_opening: str = ""  # The code or name of the one to start from.


class AnalysisSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A server ignores `threads`, `memory_mb` and `engine`, and may allow less time."""

    lines: Annotated[int, msgspec.Meta(ge=1, le=MOST_LINES)] = 3
    seconds: Annotated[int, msgspec.Meta(ge=1, le=86_400)] = 20
    threads: Annotated[int, msgspec.Meta(ge=0, le=MOST_THREADS)] = 0  # 0 for up to four cores.
    memory_mb: Annotated[int, msgspec.Meta(ge=2, le=8192)] = 32
    engine: str = ""  # The command of another Gomocup engine.
    solve_by: Literal["fours", "threats", "any"] = "any"


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1] = 1
    theme: ThemeName = "kaya"
    language: Language = "auto"
    ascii: bool = False
    board: BoardStyle = "auto"
    vi_keys: bool = False  # h, j, k and l move the cursor, and do not start a point.
    confirm_clicks: bool = False  # A first click selects a point, and a second places the stone.
    bell: bool = False  # On your turn in a network game.
    name: str = ""  # For network games. Empty for the system's user name.
    server: str = ""  # The last one joined.
    host_port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0  # 0 for the first free one.
    engine: str = ""  # The command of another Gomocup engine.
    level: Annotated[float, msgspec.Meta(ge=OTHER_ENGINE, le=TOP_LEVEL)] = DEFAULT_LEVEL
    coach: bool = False  # In a game against the computer.
    level_follows: bool = False  # The level goes up after a won match, and down after a lost one.
    ponder: bool = False  # Level 8 thinks on the player's time.
    encoding: str = ""  # Of game files that are not Unicode. Empty to have it guessed.
    analysis: AnalysisSettings = AnalysisSettings()
    last_match: Terms = Terms()
    last_computer_match: Terms = Terms()
    last_online_match: Terms = Terms()

    def __post_init__(self) -> None:
        if OTHER_ENGINE < self.level < 1:
            raise ValueError(f"there is no level {self.level}")
        if self.encoding and not encoding_named(self.encoding):
            raise ValueError(f"there is no encoding {self.encoding!r}")

    def encodings(self, language: str, named: str = "") -> Encodings:
        """`named` overrules the setting."""
        usual = CHINESE if language == "zh" else CHINESE_OR_WESTERN
        return Encodings(named or (self.encoding and encoding_named(self.encoding)), usual)


class SettingsStore(Protocol):
    current: Settings
    problem: StorageProblem | None
    on_problem: Callable[[StorageProblem], None]  # Called when saving first fails.

    def update(self, **changes: Any) -> None:
        """Change settings for this run and, if possible, for the next. It does not wait."""


class SettingsFile:
    """A broken file gives the defaults and a `problem`, and is never written to."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: StorageProblem | None = None
        self.on_problem: Callable[[StorageProblem], None] = lambda problem: None
        self.current = Settings()
        self.thread = StorageThread(path)
        try:
            self.current = _parse(self._read())
        except (OSError, ValueError, msgspec.MsgspecError) as error:
            self.problem = StorageProblem(ProblemKind.SETTINGS_BROKEN, path, error_cause(error))

    def update(self, **changes: Any) -> None:
        self.current = msgspec.structs.replace(self.current, **changes)
        values = {"version": self.current.version, **msgspec.to_builtins(changes)}
        self.thread.submit(partial(self._save, values))

    def close(self) -> None:
        """Finish the writes."""
        self.thread.close()

    def _save(self, values: dict[str, Any]) -> None:
        try:
            self._write(values)
        except (OSError, ValueError, msgspec.MsgspecError) as error:
            if not self.problem:
                cause = error_cause(error)
                self.problem = StorageProblem(ProblemKind.SETTINGS_UNSAVED, self.path, cause)
                self.thread.reply(partial(self.on_problem, self.problem))

    def _read(self) -> str:
        try:
            data = self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return ""
        return decode(data).text

    def _write(self, changes: dict[str, Any]) -> None:
        import tomlkit  # Slow to import, and needed only here, to keep the user's comments.

        text = self._read()
        _parse(text)
        document = tomlkit.parse(text)
        document.update(changes)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        Files().write(self.path, [tomlkit.dumps(document).encode(errors="replace")], overwrite=True)


def _parse(text: str) -> Settings:
    return msgspec.convert(parse_toml(text, _KEYWORDS), Settings, strict=False)

"""What the manager sets with INFO."""

from dataclasses import dataclass, field, fields
from typing import Final

from gomoku_tui.core.setup import TOP_LEVEL, parse_level
from gomoku_tui.engine.game import ProtocolError, parse_number
from gomoku_tui.engine.limits import Limits
from gomoku_tui.engine.variant import Variant

_LIMIT_KEYS: Final = {each.name for each in fields(Limits)}


@dataclass(slots=True)
class Options:
    limits: Limits = field(default_factory=Limits)
    variant: Variant = Variant.FREESTYLE
    level: float = TOP_LEVEL
    seed: int | None = None
    has_compiler: bool = False  # This process compiles the search, which takes more memory.

    def set(self, key: str, value: str) -> None:
        """An unknown key is ignored, as the protocol requires. Raises `ProtocolError`."""
        if key == "timeout_turn" and value == "none":
            self.limits.timeout_turn = None
        elif key in _LIMIT_KEYS:
            setattr(self.limits, key, max(0, parse_number(value)))
        elif key == "rule":
            self.variant = Variant.from_bits(parse_number(value))
        elif key == "seed":
            self.seed = None if value == "none" else parse_number(value)
        elif key == "level":
            level = parse_level(value)
            if level is None:
                raise ProtocolError(f"the levels are 1 to {TOP_LEVEL}")
            self.level = level

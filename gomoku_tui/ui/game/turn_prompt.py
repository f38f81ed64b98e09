"""Who is to do what. On the computer's turn it shows that it thinks, or is being prepared."""

from typing import Final

from rich.cells import cell_len
from textual.content import Content

from gomoku_tui.core.match import Match
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.engine import preparing_text
from gomoku_tui.i18n.game import computer_is_thinking, player_name, turn_prompt
from gomoku_tui.ui.widgets.line_view import centred, wrapped

SPIN_SECONDS: Final = 0.2
_SPINNER: Final = "|/-\\"
_WORDS_AFTER_A_PERSON: Final = len(" (Black) to move")
_WORDS_AFTER_A_COMPUTER: Final = len(" (Black) is thinking |")


def prompt_text(match: Match, pool: EnginePool, spins: int) -> str:
    if not computer_is_thinking(match):
        return turn_prompt(match)
    if pool.progress is not None:
        return preparing_text(pool.progress)
    return f"{turn_prompt(match)} {_SPINNER[spins % len(_SPINNER)]}"


def prompt_lines(match: Match, text: str, width: int) -> list[Content]:
    """Two at least if either player needs two, so that what is below does not jump at each move."""
    lines = [centred(line, width) for line in wrapped(Content.styled(text, "bold $primary"), width)]
    if len(lines) == 1 and max(_usual_width(match, seat) for seat in (0, 1)) > width:
        lines.append(Content())
    return lines


def _usual_width(match: Match, seat: int) -> int:
    words = _WORDS_AFTER_A_COMPUTER if match.setup.computers[seat] else _WORDS_AFTER_A_PERSON
    return cell_len(player_name(match.setup, seat)) + words

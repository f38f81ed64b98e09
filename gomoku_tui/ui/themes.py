"""The colours of each theme. Those of the board are exact entries of the 256-colour palette."""

from typing import Final

from textual.theme import Theme

_WOOD: Final = {
    "board-wood": "#d7af5f",
    "board-line": "#875f00",
    "board-black-ghost": "#626262",
    "board-white-ghost": "#ffffd7",
    "board-hover": "#d7d787",
    "board-label": "#303030",
    "board-black": "#000000",
    "board-white": "#ffffff",
    "board-cursor": "#008787",
    "board-last": "#ff5f00",
    "board-lit": "#5faf5f",
    "board-alert": "#af0000",
    "board-foul": "#ff5f5f",
    "board-barred": "#af875f",
    "board-four": "#d75f87",
    "board-three": "#5fafd7",
    "board-shade": "#4e4e4e",
}


def _theme(
    name: str,
    *,
    background: str,
    surface: str,
    foreground: str,
    muted: str,
    edge: str,
    primary: str,
    error: str,
    dark: bool = True,
    **board: str,
) -> Theme:
    ansi = background.startswith("ansi")
    variables = _WOOD | {
        f"board-{paint.replace('_', '-')}": colour for paint, colour in board.items()
    }
    variables |= {"muted": muted, "edge": edge, "sheet": surface, "board-outside": background}
    variables |= {"button": edge if ansi else f"{edge} 40%"}
    variables |= {"focus-ink": background, "focus-ground": primary, "focus-style": "bold"}
    if ansi:
        variables |= {"focus-style": "bold reverse"}
        variables |= {"ansi-background": "ansi_black", "ansi-foreground": "ansi_white"}
    return Theme(
        name,
        primary,
        error=error,
        foreground=foreground,
        background=background,
        surface=surface,
        dark=dark,
        ansi=ansi,
        variables=variables,
    )


THEMES: Final = (
    _theme(
        "kaya",
        background="#1c1c1c",
        surface="#262626",
        foreground="#e4e4e4",
        muted="#9e9e9e",
        edge="#585858",
        primary="#d7af5f",
        error="#ff8787",
    ),
    _theme(
        "paper",
        background="#eeeeee",
        surface="#ffffff",
        foreground="#262626",
        muted="#626262",
        edge="#b2b2b2",
        primary="#875f00",
        error="#af0000",
        dark=False,
    ),
    _theme(
        "midnight",
        background="#0c1220",
        surface="#162033",
        foreground="#dae4f0",
        muted="#8a9bb4",
        edge="#3a4a66",
        primary="#87afd7",
        error="#ff8787",
        wood="#af875f",
        line="#444444",
        label="#1c1c1c",
        barred="#875f5f",
        cursor="#0087af",
    ),
    _theme(
        "contrast",
        background="#000000",
        surface="#000000",
        foreground="#ffffff",
        muted="#ffffff",
        edge="#ffffff",
        primary="#ffff00",
        error="#ff8787",
        wood="#af8700",
        line="#3a3a3a",
        label="#000000",
        cursor="#005fff",
        last="#ff5f00",
        lit="#00af00",
        alert="#5f0000",
        barred="#767676",
    ),
)

# For 16 colours or none. It keeps the terminal's own background, so it suits light and dark ones.
BASIC: Final = _theme(
    "basic",
    background="ansi_default",
    surface="ansi_default",
    foreground="ansi_default",
    muted="ansi_default",
    edge="ansi_default",
    primary="ansi_default",
    error="ansi_red",
    wood="ansi_yellow",
    line="ansi_bright_black",
    label="ansi_black",
    black="ansi_black",
    white="ansi_bright_white",
    cursor="ansi_bright_blue",
    black_ghost="ansi_bright_black",
    white_ghost="ansi_bright_black",
    hover="ansi_bright_yellow",
    last="ansi_bright_red",
    lit="ansi_green",
    alert="ansi_red",
    foul="ansi_bright_magenta",
    barred="ansi_yellow",
    four="ansi_magenta",
    three="ansi_cyan",
    shade="ansi_bright_black",
)

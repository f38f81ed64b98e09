"""Installs the wheel, and then the last commit by a git URL, outside the clone, and uses each."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Final

from tools.pty_session import PtySession

_ROOT: Final = Path(__file__).resolve().parent.parent
_PIP: Final = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
# A command for each kind of data file, and a text that it shows only if that file is there.
_SCREENS: Final = (
    (["learn"], "Five in a row"),
    (["puzzles"], "wins in 1"),
    (["explore", "h8"], "book, not games"),
)


def _install(environment: Path, *arguments: str | Path) -> None:
    python = environment / "bin/python"
    options = ["--no-compile", "-c", str(_ROOT / "constraints.txt")]
    subprocess.run([*_PIP, "--python", python, "install", *options, *arguments], check=True)


def _use(environment: Path) -> None:
    gomoku = str(environment / "bin/gomoku")
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        with PtySession([gomoku, "play", "--lang", "zh"], home) as game:
            game.wait_for("╭─ 第 1 局")  # The border comes from the styles.
            game.send("\r")
            game.wait_for("1. h8")
        for arguments, text in _SCREENS:
            with PtySession([gomoku, *arguments], home) as app:
                app.wait_for(text)
    assert any(environment.glob("lib/*/site-packages/gomoku_tui/engine/weights.npz"))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = folder / "env"
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
        subprocess.run([*_PIP, "wheel", "--no-deps", "-w", folder, _ROOT], check=True)
        wheel = next(folder.glob("*.whl"))
        _install(environment, wheel)
        _use(environment)
        print(f"{wheel.name} runs, with its styles, translations, lessons, puzzles and book.")

        if (_ROOT / ".git").exists():
            _install(environment, "--force-reinstall", "--no-deps", f"git+{_ROOT.as_uri()}")
            _use(environment)
            print("So does an install by a git URL.")


if __name__ == "__main__":
    main()

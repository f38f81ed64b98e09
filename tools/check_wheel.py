"""Build the wheel, install it in a fresh environment, and play a move from another folder."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tools.pty_session import PtySession

ROOT = Path(__file__).parent.parent


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "env"], check=True)
        install = ["install", "--no-compile", "-c", str(ROOT / "constraints.txt")]
        python = folder / "env/bin/python"
        wheel = next(folder.glob("*.whl"))
        subprocess.run([*pip, "--python", python, *install, wheel], check=True)
        command = [str(folder / "env/bin/gomoku"), "play", "--lang", "zh"]
        with PtySession(command, folder) as game:
            game.wait_for("╭─ 第 1 局")  # The border comes from the styles.
            game.send("\r")
            game.wait_for("1. h8")
        for arguments, text in ((["learn"], "Five in a row"), (["puzzles"], "wins in 1")):
            with PtySession([command[0], *arguments], folder) as app:
                app.wait_for(text)
    print(f"{wheel.name} runs, with its styles, translations, lessons and puzzles.")


if __name__ == "__main__":
    main()

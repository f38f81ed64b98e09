"""A Gomocup engine that fills the top row, or misbehaves as its argument says."""

import sys
from pathlib import Path

manner, column = sys.argv[1], 0
for line in sys.stdin:
    command = line.split()[0]
    if command == "START":
        print("OK", flush=True)
    elif line.startswith("INFO thread_num"):
        column = 0
    elif command == "END":
        for path in sys.argv[2:]:
            Path(path).touch()
        break
    elif command == "PLAY":
        print(line.split()[1], flush=True)
    elif command in ("BEGIN", "TURN", "DONE", "YXNBEST"):
        if manner == "dies":
            sys.exit("out of memory")
        answers = {
            "polite": f"MESSAGE thinking\r{column},0\r",
            "suggests": f"SUGGEST {column}, 0",
            "hangs": "",
            "babbles": "\x1b[2Jblah\n" * 500,
            "refuses": "ERROR no such rule",
            "cheats": "40,40",
        }
        print(answers[manner], flush=True)
        column += 2

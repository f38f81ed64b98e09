"""A Gomocup engine that fills the top row, or fails as its first argument says."""

import sys
from pathlib import Path

behaviour = sys.argv[1]
files_to_create_at_end = sys.argv[2:]
column = 0
for line in sys.stdin:
    command = line.split()[0]
    if command == "START":
        print("OK", flush=True)
    elif line.startswith("INFO thread_num"):
        column = 0  # Like a real engine whose board this empties.
    elif command == "END":
        for path in files_to_create_at_end:
            Path(path).touch()
        break
    elif command == "PLAY":
        print(line.split()[1], flush=True)
    elif command == "SWAP2BOARD":
        stones = list(iter(lambda: sys.stdin.readline().strip(), "DONE"))
        swap2 = {0: "1,1 2,2 3,3", 3: "4,4 5,5", 5: "6,6"}
        print(swap2[len(stones)] if behaviour == "polite" else "UNKNOWN", flush=True)
    elif command in ("BEGIN", "TURN", "DONE", "YXNBEST"):
        if behaviour == "dies":
            sys.exit("out of memory")
        answers = {
            "polite": f"MESSAGE thinking\r{column},0\r",
            "suggests": f"SUGGEST {column}, 0",
            "hangs": "",
            "babbles": "\x1b[2Jblah\n" * 500,
            "refuses": "ERROR no such rule",
            "cheats": "40,40",
        }
        print(answers[behaviour], flush=True)
        column += 2

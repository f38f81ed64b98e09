"""Reports as Rapfi does, with rows counted from the top, or from the bottom if asked."""

import sys

is_flipped = sys.argv[1:] == ["flipped"]
previous = ""
for line in sys.stdin:
    command = line.split()[0]
    if command == "START":
        print("OK", flush=True)
    elif command in ("BOARD", "YXBOARD", "YXBLOCK"):
        previous = command
    elif command == "DONE" and previous == "BOARD":
        print(f"MESSAGE Bestline C{2 if is_flipped else 14} G2\n2,13", flush=True)
    elif command == "YXNBEST":
        print("INFO TOTALNODES 5000")
        print("MESSAGE (1) +M7 | 9-12 | B1 C1 Z99\nMESSAGE (2) -40 | 9-11 | D2 Pass")
        print("MESSAGE REALTIME REFRESH\n1,0", flush=True)

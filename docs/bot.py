"""A bot that plays one Freestyle match, always on the first free point.

python docs/bot.py K7M2QX ssh -p 2323 bot@127.0.0.1
"""

import json
import subprocess
import sys
from string import ascii_lowercase

code, *ssh = sys.argv[1:]
pipe = subprocess.PIPE
server = subprocess.Popen([*ssh, "-s", "gomoku"], stdin=pipe, stdout=pipe, text=True)


def send(kind, **fields):
    print(json.dumps({"type": kind, **fields}), file=server.stdin, flush=True)


send("hello", version=1)
send("join", code=code)
for message in map(json.loads, server.stdout):
    if message.get("reason") not in (None, "stale", "offer_pending", "round_not_over"):
        sys.exit(message["reason"])
    if message["type"] != "table":
        continue
    match, seat = message["match"], message["seat"]
    if match["winner"] is not None or "left" in message["presence"]:
        print(*match["scores"])
        break
    if match["rounds"][-1]["outcome"] and match["ready"] != seat:
        send("do", command="next_round")
    elif match["to_act"] == seat and match["choices"]:
        send("choose", choice="white", turn=match["turn"])
    elif match["to_act"] == seat:
        size, taken = match["terms"]["size"], match["rounds"][-1]["steps"]
        points = [f"{x}{y + 1}" for y in range(size) for x in ascii_lowercase[:size]]
        send("place", move=next(p for p in points if p not in taken), turn=match["turn"])
server.stdin.close()
server.wait()

"""The server. `main.py` puts it together.

A connection (`ssh_server.py`) has a channel (`channel.py`), which carries either a visitor's
terminal, whose app runs in another process (`workers/`), one command (`commands/`), or a client's
messages (`client_session.py`). Those act on a room (`table_requests.py`, `room.py`), or on the
club (`club/`).
"""

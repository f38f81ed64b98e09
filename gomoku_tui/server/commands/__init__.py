"""The commands that need no terminal, such as `ssh HOST whoami`. Each is a request to the club."""

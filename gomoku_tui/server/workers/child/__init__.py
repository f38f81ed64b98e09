"""The code in a worker's process. `main.py` puts it together."""

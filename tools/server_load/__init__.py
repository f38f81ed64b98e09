"""The clients and the trials of `bench_server.py`."""

"""Runs visitors' apps in worker processes, so that the tables' process draws nothing.

`pool.py` takes each terminal to a `Worker`, where a `RemoteApp` stands for its app. `child/` is
the code that runs in the worker's process. The two sides exchange the frames of `frames.py`.
"""

"""The computer's search. It runs in a process of its own, the only one that imports Numba."""

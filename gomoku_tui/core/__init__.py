"""The game itself. Pure: no I/O, no clock, no randomness."""

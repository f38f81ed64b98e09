"""Talking to a terminal, on this computer or at the far end of a connection."""

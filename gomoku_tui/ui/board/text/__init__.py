"""Draws the board with characters."""

"""Matches in progress: the table that owns one, and the seats at it."""

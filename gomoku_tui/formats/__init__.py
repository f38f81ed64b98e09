"""Reads and writes game files: a module for each format, to and from one game tree."""

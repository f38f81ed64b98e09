"""Exercises and their judge: lessons, puzzles, the coach and progress."""

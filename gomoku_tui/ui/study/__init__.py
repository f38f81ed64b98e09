"""The screens for review, analysis, game files and puzzles."""

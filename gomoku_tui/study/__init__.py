"""Learning from games: review, analysis and puzzles."""

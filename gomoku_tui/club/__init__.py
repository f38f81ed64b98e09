"""Ratings, pairings and standings. Pure: the server keeps the state and the time."""

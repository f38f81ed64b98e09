"""Widgets that several screens share, and the parts of the game screen."""

"""The puzzle screen."""

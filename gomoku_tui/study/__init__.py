"""Reviewing and analysing games."""

"""The screens for review, analysis and game files."""

"""The screens for playing across a network."""

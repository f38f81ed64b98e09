"""Trains the network from games of `tools.selfplay`."""

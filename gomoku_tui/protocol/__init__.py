"""The wire messages and their codec: all that a client and a server share."""

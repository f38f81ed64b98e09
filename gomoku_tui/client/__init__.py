"""The SSH client, with the remote lobby and seat."""

"""Runs release 1.0, to check today's code against it. docs/compatibility.md has the method."""

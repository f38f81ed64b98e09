"""Every use of a part of asyncssh that is not in its documented API."""

import asyncio

import asyncssh
from asyncssh.auth_keys import _SSHAuthorizedKeyEntry
from asyncssh.saslprep import SASLPrepError, saslprep


def socket_transport(connection: asyncssh.SSHServerConnection) -> asyncio.Transport:
    """Of an open connection. asyncssh reports a channel's unsent bytes, but not its socket's."""
    transport = connection._transport
    assert transport
    return transport


def authorized_key_options(line: str) -> list[str] | None:
    """The names of a line's options, in lower case. None if the line holds no plain public key.

    Raises `ValueError` for a malformed option. asyncssh shows options only after a match.
    """
    try:
        entry = _SSHAuthorizedKeyEntry(line)
    except asyncssh.KeyImportError:
        return None
    return list(entry.options) if entry.key else None


def is_valid_user_name(name: str) -> bool:
    """SSH cannot carry every character."""
    try:
        saslprep(name)
    except SASLPrepError:
        return False
    return True

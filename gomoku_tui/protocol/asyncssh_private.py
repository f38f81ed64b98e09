"""Every use of a part of asyncssh that is not in its documented API."""

import asyncio

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep


def socket_transport(connection: asyncssh.SSHServerConnection) -> asyncio.Transport:
    """Of an open connection. asyncssh reports a channel's unsent bytes, but not its socket's."""
    transport = connection._transport
    assert transport
    return transport


def is_valid_user_name(name: str) -> bool:
    """SSH cannot carry every character."""
    try:
        saslprep(name)
    except SASLPrepError:
        return False
    return True

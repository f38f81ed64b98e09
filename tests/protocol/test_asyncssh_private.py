"""These fail when asyncssh changes a private part that we use."""

import asyncio
import subprocess
import sys

import pytest

from gomoku_tui.protocol.asyncssh_private import is_valid_user_name, socket_transport


async def test_the_transport_is_the_connections_socket(local_server):
    server = await local_server.listen()
    async with local_server.ssh_connection() as client:
        [connection] = server.connections
        transport = socket_transport(connection.ssh)
        assert isinstance(transport, asyncio.Transport)
        assert transport.get_extra_info("peername") == client.get_extra_info("sockname")
        assert transport.get_write_buffer_size() == 0


async def test_a_name_is_valid_if_asyncssh_can_log_in_with_it(local_server):
    await local_server.listen()
    assert is_valid_user_name("张三")
    async with local_server.ssh_connection("张三") as client:
        assert client.get_extra_info("username") == "张三"
    assert not is_valid_user_name("😀")
    with pytest.raises(ValueError):
        await local_server.ssh_connection("😀")


@pytest.mark.parametrize("module", ["gomoku_tui.client.ssh", "gomoku_tui.server.main"])
def test_importing_asyncssh_prints_no_warning(module):
    result = subprocess.run([sys.executable, "-c", f"import {module}"], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")

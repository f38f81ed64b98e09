"""For ssh's ProxyCommand: relays to a loopback port, 100 ms late each way."""

import asyncio
import os
import sys

DELAY_SECONDS = 0.1


async def relay(reader, write):
    loop = asyncio.get_running_loop()
    while data := await reader.read(1 << 16):
        loop.call_later(DELAY_SECONDS, write, data)


def write_to_ssh(data):
    os.write(sys.stdout.fileno(), data)


async def main():
    from_server, to_server = await asyncio.open_connection("127.0.0.1", int(sys.argv[1]))
    from_ssh = asyncio.StreamReader()
    loop = asyncio.get_running_loop()
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(from_ssh), sys.stdin)
    relays = [
        asyncio.create_task(relay(from_ssh, to_server.write)),
        asyncio.create_task(relay(from_server, write_to_ssh)),
    ]
    await asyncio.wait(relays, return_when=asyncio.FIRST_COMPLETED, timeout=60)


asyncio.run(main())

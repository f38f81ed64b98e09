"""For ssh's ProxyCommand: relays to a loopback port, 100 ms late each way."""

import asyncio
import os
import sys

DELAY = 0.1


async def relay(reader, write):
    loop = asyncio.get_running_loop()
    while data := await reader.read(1 << 16):
        loop.call_later(DELAY, write, data)


async def main():
    down, server = await asyncio.open_connection("127.0.0.1", int(sys.argv[1]))
    up = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(up), sys.stdin
    )
    ways = [relay(up, server.write), relay(down, lambda data: os.write(1, data))]
    await asyncio.wait(map(asyncio.create_task, ways), return_when="FIRST_COMPLETED", timeout=60)


asyncio.run(main())

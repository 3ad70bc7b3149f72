"""Watching browsers, as bare WebSockets in a process of their own.

python -m benchmarks.watchers PORT COUNT
"""

import asyncio
import secrets
import sys

import aiohttp

from .processes import LOOPBACK


def address(port: int) -> str:
    return f"http://{LOOPBACK}:{port + 2}"


async def _watch(port: int, watchers: int) -> None:
    async def read(socket: aiohttp.ClientWebSocketResponse) -> None:
        async for _ in socket:
            pass

    async with aiohttp.ClientSession() as http, asyncio.TaskGroup() as readers:
        for _ in range(watchers):
            cookie = {"Cookie": f"rummy={secrets.token_hex(32)}"}
            socket = await http.ws_connect(f"{address(port)}/ws", origin=address(port), headers=cookie)
            await socket.send_json({"hello": {"wants": "watch"}})
            assert '"news"' in await socket.receive_str()
            readers.create_task(read(socket))
        print("watching", flush=True)


if __name__ == "__main__":
    asyncio.run(_watch(*map(int, sys.argv[1:])))

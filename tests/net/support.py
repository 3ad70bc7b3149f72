"""What the network tests share."""

import asyncio
import functools
import json
import os
import sys
from contextlib import asynccontextmanager

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from rummy_lan.net.discovery.advertiser import Advertiser
from tests.lan import free_port

HERE = "127.0.0.1"
PATIENCE = 20
ANNOUNCING = {"discoverable": True}  # what a host actor reports once it is up


def on_a_loop(test):
    """Run an async test on a selector loop, and fail it if a callback or a task raised unseen."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        unseen = []
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(lambda _, context: unseen.append(context))
            runner.run(asyncio.wait_for(test(*args, **kwargs), 2 * PATIENCE))
        assert not unseen

    return run


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            await asyncio.sleep(0.002)
    return result


def key_pair():
    key = X25519PrivateKey.generate()
    return key.private_bytes_raw(), key.public_key().public_bytes_raw()


@asynccontextmanager
async def advertised(**fields):
    """A table on loopback with an id of its own, since other tests' tables are there too."""
    port, fields = free_port(), {"id": os.urandom(8).hex(), **fields}
    advertiser = Advertiser(port, HERE, fields)
    try:
        yield advertiser, port, fields
    finally:
        await advertiser.close()


def actor(*arguments):
    return [sys.executable, "-m", "tests.net.actor", *map(str, arguments)]


def expect(process, wanted):
    """Read an actor's reports up to the wanted one. The actor ends itself if that takes too long."""
    seen = []
    for line in process.stdout:
        seen.append(json.loads(line))
        if seen[-1] == wanted:
            return
    raise AssertionError(f"wanted {wanted}, but got only {seen}")

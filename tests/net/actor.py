"""A host, browser or doctor in a process of its own, which reports in JSON lines: `python -m tests.net.actor ROLE`."""

import asyncio
import json
import sys

from rummy_lan.net.addresses import DEFAULT_PORT
from rummy_lan.net.discovery.advertiser import Advertiser
from rummy_lan.net.discovery.mdns_browser import MdnsBrowser
from rummy_lan.net.doctor.diagnosis import diagnose
from rummy_lan.net.invite import parse_invite
from rummy_lan.net.transport.server import Server

LIFETIME = 30


def report(value):
    print(json.dumps(value), flush=True)


async def host(table_id, interface=None, port=DEFAULT_PORT):
    server = Server(
        bytes(range(32)),
        int(port),
        interface,
        lambda _: True,
        lambda sender, _, data: server.send([(sender, data)]),
        lambda: None,
    )
    advertiser = Advertiser(int(port), interface, {"id": table_id, "v": "1"})
    await _watch(lambda: {"discoverable": advertiser.discoverable})


async def find(interface=None):
    def state():
        return {table.fields["id"]: table.address for table in browser.sightings} if browser.available else None

    browser = MdnsBrowser(interface, lambda: report(state()))
    report(state())
    await asyncio.sleep(LIFETIME)


async def census(times):
    """What each of several fresh browsers has heard of by the time that it lists a table."""
    heard = set()
    for _ in range(int(times)):
        changed = asyncio.Event()
        browser = MdnsBrowser(None, changed.set)
        await asyncio.wait_for(changed.wait(), LIFETIME)
        heard |= {table.fields["id"] for table in browser.sightings + browser.unreachable}
        await browser.close()
    report(sorted(heard))


async def doctor(target=""):
    findings = await diagnose(None, parse_invite(target), "1")
    report([[finding.ok, finding.what, finding.advice] for finding in findings])


async def _watch(state):
    last = None
    for _ in range(LIFETIME * 50):
        if state() != last:
            report(last := state())
        await asyncio.sleep(0.02)


if __name__ == "__main__":
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run({"host": host, "find": find, "census": census, "doctor": doctor}[sys.argv[1]](*sys.argv[2:]))

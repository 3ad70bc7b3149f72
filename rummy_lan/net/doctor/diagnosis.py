"""Works out why a table can't be seen or reached, and what to try next."""

import asyncio
import socket
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass

from ..addresses import (
    DEFAULT_PORT,
    SPARE_PORTS,
    Adapter,
    Kind,
    adapters,
    is_loopback,
    listening_address,
    local_addresses,
    web_port,
)
from ..discovery.advert import advert_port, ports_in
from ..discovery.mdns_browser import MdnsBrowser
from ..discovery.probe import Sighting, connect, probe
from ..errors import NetError
from ..invite import Invite
from ..versions import upgrade_advice
from .firewall import detect_firewall, firewall_step, is_wsl2, port_spans
from .multicast_test import MulticastTest, try_multicast

LISTEN_SECONDS = 1.5  # a multicast answer can be held back for a little over a second
_BY_ADDRESS = "Join with the invite link or the address on the host's screen."
_OPEN_THE_HOST = "Run `rummy doctor` on the host for its firewall step."
_ISOLATION = "On guest or office Wi-Fi, client isolation may keep machines apart: use another network or a hotspot."


@dataclass(frozen=True)
class Finding:
    """`ok` is None for something worth knowing that may be no fault. `advice` may be empty."""

    ok: bool | None
    what: str
    advice: str = ""


async def diagnose(
    interface: str | None, target: Invite | None, version: str, hosted_on: Collection[int] = ()
) -> list[Finding]:
    """Check this machine, the tables that it can hear and `target`, in about two seconds.

    Tables here have lately had the ports `hosted_on`, so they are found there even if multicast is blocked.
    """
    try:
        own = local_addresses(interface)
    except NetError as error:
        return [Finding(False, "The --interface address can't be used.", str(error))]
    found = adapters(interface)
    findings = network_findings(found, interface, wsl2=is_wsl2())
    browser = MdnsBrowser(interface, lambda: None)
    try:
        multicast, at_target, here, _ = await asyncio.gather(
            try_multicast(own[0], LISTEN_SECONDS),
            probe([target.host] if target else [], target.port if target else DEFAULT_PORT, interface),
            _tables_at(own[0], {DEFAULT_PORT, *hosted_on}, interface),
            asyncio.sleep(LISTEN_SECONDS),
        )
        tables, unreachable = list(browser.sightings), browser.unreachable
    finally:
        await browser.close()

    tables += [table for table in here if not _among(table, tables)]
    in_use = {port for table in tables if table.address in own for port in _ports_of(table)}
    free = None if in_use else next(filter(lambda port: _is_free(port, interface), SPARE_PORTS), None)
    firewall = detect_firewall()
    usual = free or DEFAULT_PORT
    step = firewall_step(firewall, in_use or {usual, advert_port(usual), web_port(usual)})
    if found:
        findings.append(_multicast_finding(multicast, own[0], step))
    if target:
        findings.append(_target(target, at_target, tables))
    if at_target:
        beside = await _tables_at(at_target.address, ports_in(at_target.fields.get("tables", "")), interface)
        tables += [table for table in beside or [at_target] if not _among(table, tables)]
        findings += _unanswered(at_target, beside)
    findings += await asyncio.gather(*(_table(table, interface, version) for table in tables))
    pages = {(table.address, port) for table in tables for port in ports_in(table.fields.get("web", ""))}
    findings += await asyncio.gather(*(_page(address, port, interface) for address, port in sorted(pages)))
    findings += _unreachable(unreachable)
    if not (tables or unreachable or target):
        advice = "Start one with `rummy host`. If one is running, try `rummy doctor ADDRESS` with its host's address."
        findings.append(Finding(None, "No table was found.", advice))
    findings.append(_ports_finding(in_use, free))
    what = f"If others can't see or join a table hosted here, open this machine's firewall ({firewall or 'if any'})."
    return [*findings, Finding(None, what, step)]


def network_findings(found: list[Adapter], interface: str | None, *, wsl2: bool) -> list[Finding]:
    def listed(kind: Kind) -> str:
        return ", ".join(f"{adapter.address} ({adapter.name})" for adapter in found if adapter.kind == kind)

    if is_loopback(interface):
        return [Finding(None, f"--interface {interface} reaches only this machine.", "Leave it out to meet others.")]
    if lan := listed(Kind.LAN):
        findings = [Finding(True, f"This machine is on the network as {lan}.")]
    elif self_assigned := listed(Kind.SELF_ASSIGNED):
        what = f"No router gave this machine an address; it made up {self_assigned}."
        findings = [Finding(False, what, "Reconnect to the Wi-Fi or cable, or restart the router.")]
    else:
        advice = "Connect to the same Wi-Fi or cable as the others. Terminals on this machine can still play together."
        findings = [Finding(False, "This machine is on no local network.", advice)]
    if vpn := listed(Kind.VPN):
        advice = "If tables are missing, turn it off or let it allow local network access."
        findings.append(Finding(None, f"A VPN seems to be on: {vpn}.", advice))
    if wsl2:
        advice = "Run rummy in Windows itself, or set networkingMode=mirrored under [wsl2] in .wslconfig."
        findings.append(Finding(None, "This is WSL2, which by default is hidden from the local network.", advice))
    return findings


def _multicast_finding(multicast: MulticastTest, address: str, step: str) -> Finding:
    if not multicast.heard_self:
        return Finding(False, "Multicast is blocked on this machine, so tables can't be found by name.", step)
    if is_loopback(address):
        return Finding(True, "Multicast works within this machine.")
    if others := multicast.senders - {adapter.address for adapter in adapters(None)}:
        return Finding(True, f"Multicast works: heard {len(others)} other device{'s' * (len(others) > 1)}.")
    what = "Multicast works on this machine, but no other device was heard: the network may block it."
    return Finding(None, what, _BY_ADDRESS)


def _among(table: Sighting, tables: list[Sighting]) -> bool:
    return any(other.fields["id"] == table.fields["id"] for other in tables)


def _target(target: Invite, answer: Sighting | None, tables: list[Sighting]) -> Finding:
    where = f"{target.host}:{target.port}"
    if answer is None:
        advice = f"Check the address, and that the host is running. {_OPEN_THE_HOST} {_ISOLATION}"
        return Finding(False, f"No table answers at {where}.", advice)
    if not _among(answer, tables):
        return Finding(False, f"{where} answers, but multicast from it doesn't arrive here.", _BY_ADDRESS)
    return Finding(True, f"{where} answers, and can be found without its address.")


async def _table(table: Sighting, interface: str | None, version: str) -> Finding:
    # Named by address: its other fields are a stranger's text.
    subject = f"The table at {table.address}:{table.port}"
    if advice := upgrade_advice(version, table.fields.get("v", "")):
        return Finding(False, f"{subject} speaks another protocol version.", advice)
    if await _answers(table.address, table.port, interface):
        return Finding(True, f"{subject} can be reached.")
    what = f"{subject} answers on port {advert_port(table.port)}, but not on its game port, {table.port}."
    return Finding(False, what, _OPEN_THE_HOST)


async def _page(address: str, port: int, interface: str | None) -> Finding:
    if await _answers(address, port, interface):
        return Finding(True, f"A table's page for phones answers at http://{address}:{port}.")
    return Finding(False, f"A table's page for phones, http://{address}:{port}, doesn't answer.", _OPEN_THE_HOST)


async def _answers(address: str, port: int, interface: str | None) -> bool:
    with suppress(OSError), socket.socket() as connection:
        async with asyncio.timeout(LISTEN_SECONDS):
            await connect(connection, address, port, interface)
        return True
    return False


def _unreachable(sightings: list[Sighting]) -> list[Finding]:
    places: dict[str, list[str]] = {}
    for sighting in sightings:
        places.setdefault(sighting.fields["id"], []).append(f"{sighting.address}:{sighting.port}")
    advice = f"{_OPEN_THE_HOST} {_ISOLATION}"
    what = "A table is advertised at {}, but doesn't answer."
    return [Finding(False, what.format(" and ".join(where)), advice) for where in places.values()]


async def _tables_at(address: str, ports: Iterable[int], interface: str | None) -> list[Sighting]:
    return list(filter(None, await asyncio.gather(*(probe([address], port, interface) for port in sorted(ports)))))


def _unanswered(table: Sighting, answered: list[Sighting]) -> list[Finding]:
    silent = set(ports_in(table.fields.get("tables", ""))) - {each.port for each in answered}
    what = f"That host has more tables, which don't answer, on port {', '.join(map(str, sorted(silent)))}."
    return [Finding(False, what, _OPEN_THE_HOST)] if silent else []


def _ports_of(table: Sighting) -> set[int]:
    """Its own, those of its host's other tables, and its web port."""
    games = {table.port, *ports_in(table.fields.get("tables", ""))}
    return {*games, *map(advert_port, games), *ports_in(table.fields.get("web", ""))}


def _is_free(port: int, interface: str | None) -> bool:
    try:
        for each in (port, advert_port(port)):
            socket.create_server((listening_address(each, interface), each)).close()
    except OSError:
        return False
    return True


def _ports_finding(in_use: Collection[int], free: int | None) -> Finding:
    if in_use:
        return Finding(True, f"Tables on this machine use TCP ports {', '.join(port_spans(in_use))}.")
    if free == DEFAULT_PORT:
        return Finding(True, f"The default ports, {free} and {advert_port(free)}, are free for hosting.")
    if free:
        what = f"Another program has a default port, so a table here would use {free} and {advert_port(free)}."
        return Finding(None, what, "Whoever joins by address must add that port. The invite link has it.")
    return Finding(False, "Other programs have all the usual ports.", "Choose another with `rummy host --port`.")

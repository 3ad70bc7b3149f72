"""The exact step that lets a table through this system's firewall."""

import os
import platform
import re
import shutil
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import _winapi

MDNS_PORT = 5353


def is_wsl2() -> bool:
    return sys.platform == "linux" and "wsl2" in platform.release().lower()


def detect_firewall() -> str | None:
    """The firewall that this system most likely uses. Reading its rules would need root."""
    if system := {"darwin": "macOS", "win32": "Windows"}.get(sys.platform):
        return system
    if is_wsl2():
        return "WSL2"
    with suppress(OSError):
        if b"ENABLED=yes" in Path("/etc/ufw/ufw.conf").read_bytes():
            return "ufw"
    path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin", "/sbin"])
    commands = {"firewalld": "firewall-cmd", "nftables": "nft", "iptables": "iptables"}
    return next((name for name, command in commands.items() if shutil.which(command, path=path)), None)


def port_spans(ports: Collection[int]) -> list[str]:
    """Such as ["7866-7869", "9000"]."""
    firsts, lasts = (sorted(port for port in ports if port + step not in ports) for step in (-1, 1))
    return [f"{first}-{last}" if last > first else str(first) for first, last in zip(firsts, lasts, strict=True)]


def firewall_step(firewall: str | None, tcp_ports: Collection[int]) -> str:
    spans = port_spans(tcp_ports)
    ports = ",".join(spans)
    match firewall:
        case "ufw":
            return f"Run: sudo ufw allow {ports.replace('-', ':')}/tcp && sudo ufw allow {MDNS_PORT}/udp"
        case "firewalld":
            tcp = " ".join(f"--add-port={span}/tcp" for span in spans)
            allow = f"sudo firewall-cmd --permanent {tcp} --add-port={MDNS_PORT}/udp"
            return f"Run: {allow} && sudo firewall-cmd --reload"
        case "nftables":
            insert = "sudo nft insert rule inet filter input"
            tcp = " && ".join(f"{insert} tcp dport {span} accept" for span in spans)
            return f"Run: {tcp} && {insert} udp dport {MDNS_PORT} accept"
        case "iptables":
            insert = "sudo iptables -I INPUT -j ACCEPT"
            tcp = " && ".join(f"{insert} -p tcp --dport {span.replace('-', ':')}" for span in spans)
            return f"Run: {tcp} && {insert} -p udp --dport {MDNS_PORT}"
        case "macOS":
            return (
                "In System Settings, turn on your terminal under Privacy & Security > Local Network, "
                "and allow incoming connections for Python under Network > Firewall > Options."
            )
        case "Windows":
            add = "netsh advfirewall firewall add rule name=Rummy dir=in action=allow remoteip=localsubnet"
            return (
                "When Windows asks whether Python may use the network, click Allow. If it no longer asks, "
                f"run this in PowerShell as administrator: {_unblock_python()}; "
                f"{add} protocol=TCP 'localport={ports}'; {add} protocol=UDP localport={MDNS_PORT}"
            )
        case "WSL2":
            add = "New-NetFirewallHyperVRule -Direction Inbound -Action Allow -DisplayName Rummy"
            return (
                f"In PowerShell as administrator, run: {add} -Name RummyTCP -Protocol TCP -LocalPorts {ports}; "
                f"{add} -Name RummyUDP -Protocol UDP -LocalPorts {MDNS_PORT}"
            )
    return f"Allow incoming TCP ports {', '.join(spans)}, and UDP port {MDNS_PORT}."


def _unblock_python() -> str:
    """Dismissing Windows' question makes rules that block this program, and those beat any rule that allows a port."""
    program = sys.executable
    if sys.platform == "win32":  # in a virtual environment that is only a launcher
        program = os.path.realpath(_winapi.GetModuleFileName(0))
    quoted = re.sub("['‘’]", r"\g<0>\g<0>", program)  # PowerShell ends a string at any of these
    return (
        f"Get-NetFirewallApplicationFilter | Where-Object Program -eq '{quoted}' | Get-NetFirewallRule "
        "| Where-Object Action -eq Block | Remove-NetFirewallRule"
    )

"""rummy doctor"""

import argparse
import sys
from contextlib import suppress

from ..net.doctor.diagnosis import diagnose
from ..net.invite import parse_invite
from ..store.history import History
from ..store.profiles import Profiles
from ..table.errors import SaveError
from ..table.protocol.limits import PROTOCOL_VERSION
from .errors import CommandError, Exit
from .loop import run_loop
from .options import accept_plain, add_interface_option

_MARKS = {True: "ok     ", False: "PROBLEM", None: "note   "}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", nargs="?", help="a host's address or invite link, to try that table too")
    accept_plain(parser)
    add_interface_option(parser)


def run(args: argparse.Namespace) -> int:
    target = parse_invite(args.address) if args.address else None
    if args.address and target is None:
        raise CommandError("That is not an address or an invite link. Give one as the host's screen shows it.")
    findings = run_loop(diagnose(args.interface, target, str(PROTOCOL_VERSION), _hosted_ports()))
    for finding in findings:
        print(_MARKS[finding.ok], finding.what)
        for line in finding.advice.splitlines():
            print(" " * len(_MARKS[True]), line)
    return Exit.FAILED if any(finding.ok is False for finding in findings) else Exit.OK


def _hosted_ports() -> set[int]:
    ports: set[int] = set()
    for profile in Profiles(notify=lambda line: print(line, file=sys.stderr)).all():
        with suppress(SaveError):
            ports |= History(profile).hosted_ports()
    return ports

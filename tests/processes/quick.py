"""The program with its long waits cut short, for tests of outages: `python -m tests.processes.quick ARGUMENTS`."""

import sys

from rummy_lan.cli import main
from rummy_lan.table.host import table
from rummy_lan.table.protocol import limits
from tests.host_leads import last_seat

if __name__ == "__main__":
    limits.TICK, limits.PING_EVERY, limits.SILENT_AFTER, limits.GRACE = 0.25, 0.4, 2.0, 1.0
    table.dealer_by_lot = last_seat
    sys.exit(main())

"""The program with the lot fixed, so that the last seat deals and the host leads: `python tests/host_leads.py ...`."""

import runpy
import sys

from rummy_lan.table.host import table


def last_seat(_game, seats):
    return seats - 1


if __name__ == "__main__":
    sys.path.pop(0)  # this folder's modules are not the program's
    table.dealer_by_lot = last_seat
    runpy.run_module("rummy_lan", run_name="__main__")

"""The full screen.

The program runs on a pseudo-terminal. Idle CPU is the whole process's while nothing happens, in spells of 3 s. Key to
screen runs from writing the key to reading the last byte of the new frame, on the player's turn in a solo game.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from .processes import HOST, LOOPBACK, ON_LOOPBACK, RUMMY, headless_host, ports
from .report import Figure, Target, print_figures, print_method
from .terminal import RIGHT, Terminal

_ANN = ["--name", "Ann", *ON_LOOPBACK]
_SOLO = [*RUMMY, "play", "--pace", 0, *_ANN]
_SPELL = 3.0
_KEYS = {"moving the cursor": RIGHT, "selecting a card": " ", "sorting the hand": "s"}


def run(quick: bool) -> None:
    figures = [*_idling(1 if quick else 3)]
    for size in ((80, 24), (200, 50)):
        figures += _keys(size, 10 if quick else 30)
    print_figures(figures)
    print_method(__doc__)


def _idling(spells: int) -> Iterator[Figure]:
    with ExitStack() as stack:
        _, port = stack.enter_context(headless_host("--wait-for", 1, "--table", "Kitchen"))
        places: dict[str, tuple[Sequence[object], str]] = {
            "the home screen": ([*RUMMY, *_ANN], "Kitchen"),
            "a solo game": (_SOLO, "Your turn"),
            "a host's game": ([*HOST, "--port", next(ports), "--pace", 0, "--wait-for", 1, *_ANN], "Your turn"),
            "a guest's game": ([*RUMMY, "join", f"{LOOPBACK}:{port}", *_ANN], "Your turn"),
        }
        terminals = {}
        for place, (command, sign) in places.items():
            terminals[place] = stack.enter_context(Terminal(command))
            terminals[place].wait_for(sign)
        time.sleep(_SPELL)  # a new host is still announcing itself
        shares: dict[str, list[float]] = {place: [] for place in places}
        for _ in range(spells):
            before = {place: terminal.cpu_ms() for place, terminal in terminals.items()}
            time.sleep(_SPELL)
            for place, terminal in terminals.items():
                shares[place].append((terminal.cpu_ms() - before[place]) / (_SPELL * 1000) * 100)
    return (Figure(f"Idle in {place}", shares[place], "% of a core", Target(0.5)) for place in places)


def _keys(size: tuple[int, int], presses: int) -> Iterator[Figure]:
    with Terminal(_SOLO, size=size) as terminal:
        terminal.wait_for("Your turn")
        for what, key in _KEYS.items():
            times = []
            for _ in range(presses):
                terminal.settle()
                times.append(terminal.time_key(key))
            yield Figure(f"Key to screen, {what}, {size[0]}×{size[1]}", times, "ms", Target(16))

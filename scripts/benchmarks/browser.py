"""The browser page, in headless Chromium at a phone's size.

Opening is a seated phone's return to a round in play, with no cache, until the frame that shows its hand. It and the
tap run with the processor slowed fourfold. A tap is timed from its click until the page has changed.
A move is timed from the tap on one page until the frame that shows it on another. The watchers are bare WebSockets in
a process of their own, and the players beside them four real sessions on the open deal.
"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from . import watchers
from .player import PLAYERS, four_players, marks_of
from .processes import OPEN_DEAL, Process, headless_host
from .report import Figure, Target, print_figures, print_method

WATCHERS = 50

_NOTE_TIMES = """
const now = () => performance.timeOrigin + performance.now();
window.times = { news: "" };
addEventListener("click", () => (times.clicked = now()), true);
addEventListener("click", () => (times.answered = now()));
new MutationObserver(() => {
  const news = document.querySelector(".latest")?.textContent;
  if (news !== times.news) requestAnimationFrame(() => (times.shown = now()));
  times.news = news;
  if (document.querySelector(".slot")) requestAnimationFrame(() => (times.playable ??= performance.now()));
}).observe(document, { childList: true, subtree: true, characterData: true });
"""
_BYTES_SENT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def run(quick: bool) -> None:
    repeats = 3 if quick else 9
    with sync_playwright() as playwright, headless_host("--web", "--seats", 2) as (_, port):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = [_seated(browser, port, name) for name in ("Ann", "Bob")]
        pages[0].get_by_role("button", name="Start").tap()
        moves = [ms for _ in range(repeats) for ms in _turn_ms(pages)]
        with _slowed(pages[0]) as page:
            openings = [_opening_ms(page) for _ in range(repeats)]
            taps = [_tap_ms(page) for _ in range(2 * repeats)]
        size = page.evaluate(_BYTES_SENT) / 1000
    alone, watched = zip(*((_table_run(0), _table_run(WATCHERS)) for _ in range(repeats // 2 + 1)), strict=True)
    print_figures(
        [
            Figure("The whole page, as sent", [size], "kB", Target(100)),
            Figure("From opening until playable", openings, "ms", Target(1000)),
            Figure("A tap's answer", taps, "ms", Target(16.7)),
            Figure("A move, to another browser's screen", moves, "ms", Target(50)),
            Figure(f"The host's memory for {WATCHERS} watchers", [run[0] for run in watched], "MB", Target(15)),
            Figure("A move, to the other players", [run[1] for run in alone], "ms"),
            Figure(f"The same, with {WATCHERS} watching", [run[1] for run in watched], "ms"),
        ]
    )
    print_method(__doc__)


def _seated(browser: Browser, port: int, name: str) -> Page:
    page = browser.new_page(viewport={"width": 390, "height": 720}, has_touch=True)
    page.add_init_script(_NOTE_TIMES)
    page.goto(watchers.address(port))
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sit down").tap()
    page.wait_for_selector(".lobby")
    return page


@contextmanager
def _slowed(page: Page) -> Iterator[Page]:
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    yield page
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def _opening_ms(page: Page) -> float:
    page.goto("about:blank")
    page.go_back()
    page.wait_for_timeout(1500)  # without asking the page anything meanwhile
    page.wait_for_selector(".slot")
    return page.evaluate("new Promise(requestAnimationFrame).then(() => times.playable)")


def _tap_ms(page: Page) -> float:
    page.locator(".slot").last.tap()
    return page.evaluate("times.answered - times.clicked")


def _turn_ms(pages: list[Page]) -> Iterator[float]:
    """A draw and a discard."""
    pages[0].wait_for_selector(".slot")
    pages[0].wait_for_timeout(1200)  # until no card is in flight
    mover, other = pages if pages[0].locator(".my-turn").count() else pages[::-1]
    for button in ("draw", "discard"):
        if button == "discard":
            mover.locator(".slot:not(.layable)").first.tap(position={"x": 12, "y": 40})
        mover.locator(f'.moves [data-key="{button}"]').tap()
        mover.wait_for_timeout(600)
        yield other.evaluate("times.shown") - mover.evaluate("times.clicked")


def _table_run(count: int) -> tuple[float, float]:
    """What the watchers add to the host in MB, and the median move in ms."""
    with headless_host("--web", *OPEN_DEAL, "--wait-for", PLAYERS) as (host, port), ExitStack() as stack:
        host.line("Phones")
        before = host.memory_mb()
        stack.enter_context(Process([sys.executable, "-m", watchers.__name__, port, count])).line("watching")
        marks = marks_of(stack.enter_context(four_players(port)))
        added = host.memory_mb() - before
    return added, median(
        max(other["seen"][move] for other in marks if other is not mover) - played
        for mover in marks
        for move, played in mover["played"].items()
    )

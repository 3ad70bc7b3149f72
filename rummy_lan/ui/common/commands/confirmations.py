"""What to ask before a key or a button runs a command that cannot be taken back."""

from ....table.guest.snapshot import Snapshot
from ....table.protocol.text import listed
from ..wording.status import COST_OF_GOING_ON

_QUESTIONS = {
    "restart": "Give this game up and start a new one?",
    "watch": "Give up your seat, and stay to watch?",
    "leave": "Give up your seat for good?",
    "take over": "Host the game yourself, and deal this round again? The others may have played on.",
    "give": "The new browser gets the seat, and sees its hand. Everyone is told.",
}


def confirmation(command: str, snapshot: Snapshot) -> str | None:
    if command in ("resume", "go on") and snapshot.go_on_costs and not snapshot.hold:
        return f"Stop waiting for {listed(snapshot.awaited)}, {COST_OF_GOING_ON[snapshot.go_on_costs]}?"
    if command == "undo" and snapshot.can_undo and not snapshot.practice:
        return "Take your turn back? This game is then practice, and is not counted."
    return _QUESTIONS.get(command)

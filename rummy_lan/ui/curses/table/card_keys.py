"""The keys and clicks that handle cards. Each move becomes the line that a player could have typed."""

from collections.abc import Callable
from functools import partial

from ....rules import View, melds_fitted
from ....rules.cards import notation
from ..cards import CARD_STYLE
from ..toolkit.dialogs import Option, Question
from .holding import PLACE_KEYS, Holding
from .selection import Verb, describe, likeliest_verb, suggestion

_COMMANDS = {"d": "draw", "stock": "draw", "t": "take", "o": "out"}
_VERBS: dict[str, Verb] = {"m": "meld", "l": "layoff", "x": "discard", "delete": "discard", "melds": "meld"}
_AGAIN = {"meld": "Press m to lay it.", "layoff": "Press l to lay it off.", "discard": "Press x to discard it."}
_CURSOR = {"left": -1, "right": 1, "←→": 1, "wheel-up": -1, "wheel-down": 1}
_SHIFTS = {"<": -1, ",": -1, "shift-left": -1, ">": 1, ".": 1, "shift-right": 1, "<>": 1}


class CardKeys:
    def __init__(
        self, hand: Holding, run: Callable[[str], None], ask: Callable[[Question], None], say: Callable[[str], None]
    ) -> None:
        self._hand, self._run, self._ask, self._say = hand, run, ask, say

    def press(self, key: str, view: View) -> bool:
        """False for a key that is not about cards."""
        hand = self._hand
        if key in _COMMANDS:
            self._run(_COMMANDS[key])
        elif key in _VERBS:
            self._play(_VERBS[key], view)
        elif key == "upcard":
            self._play("discard", view) if view.has_drawn and view.is_my_turn else self._run("take")
        elif key.startswith("meld "):
            if hand.chosen:
                self._run(f"layoff {notation(hand.chosen)} on {key}")
        elif key == "enter" and hand.chosen:
            self._play(likeliest_verb(hand.chosen, view), view)
        elif key == "enter":
            if hand.current and view.is_my_turn and view.has_drawn:
                hand.offer([hand.current])
        else:
            return self._handle(key)
        return True

    def drag(self, start: str, end: str, view: View) -> None:
        """A card dropped on another takes its place; dropped on a pile or a meld, it is played there."""
        hand, places = self._hand, list(PLACE_KEYS[: len(self._hand.cards)])
        if start in places and end in places:
            hand.move(places.index(start), places.index(end))
        elif start in places and (end.startswith("meld") or (end == "upcard" and view.has_drawn)):
            if (card := hand.cards[places.index(start)]) not in hand.selected:
                hand.offer([card])
            self.press(end, view)
        elif start in ("stock", "upcard") and end in places and not view.has_drawn:
            self.press(start, view)

    def _handle(self, key: str) -> bool:
        hand = self._hand
        if key in _CURSOR:
            hand.step(_CURSOR[key])
        elif key in ("home", "end"):
            hand.step(-hand.cursor - (key == "end"))
        elif key in _SHIFTS:
            hand.move(hand.cursor, hand.cursor + _SHIFTS[key])
        elif key in (" ", "up", "down"):
            if key == " " or (key == "up") != (hand.current in hand.selected):
                hand.toggle(hand.cursor)
        elif len(key) == 1 and key in PLACE_KEYS:
            hand.toggle(PLACE_KEYS.index(key))
        elif key == "escape":
            hand.clear()
        else:
            return False
        return True

    def _play(self, verb: Verb, view: View) -> None:
        """With nothing selected, the first press only selects. So no single key gives a card away."""
        hand, may_lay = self._hand, view.is_my_turn and view.has_drawn
        cards, fitted = notation(hand.chosen), melds_fitted(hand.chosen, view)
        if not cards and may_lay and (suggested := suggestion(verb, hand, view)):
            hand.offer(suggested)
            self._say(f"{describe(suggested, view)} {_AGAIN[verb]}")
        elif verb == "layoff" and may_lay and len(fitted) > 1:
            melds = [
                Option(
                    str(n),
                    f"onto {CARD_STYLE.cards(view.melds[n - 1].cards)}",
                    partial(self._run, f"layoff {cards} {n}"),
                )
                for n in fitted
            ]
            self._ask(
                Question(f"Lay {CARD_STYLE.cards(hand.chosen)} off on which meld?", *melds, Option("escape", "cancel"))
            )
        else:
            self._run(f"{verb} {cards}")

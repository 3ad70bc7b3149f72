"""The page's `setup` line: the table's rules and settings, the player's preferences, and the way in for others."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec

from ...rules.cards import DECK, JOKER
from ...store.preferences import Preferences
from ...table.guest.snapshot import Snapshot
from ...table.protocol.limits import MAX_CHAT
from ...table.protocol.messages import Settings
from ..common.commands.choices import CHANGEABLE_IN_PLAY, PREFERENCE_CHOICES, TABLE_CHOICES, Choice, usual_and_more
from ..common.commands.plan import Plan
from ..common.json_lines.shapes import Fields
from ..common.stats.standings import PROVISIONAL
from ..common.wording.lobby import onlooker_lines, settings_lines
from ..common.wording.rules import rules_text
from ..common.wording.tables import deal_meaning
from ..common.wording.web import BROWSER_CAUTION, qr_modules
from .words import paragraphs

_FIRST = [choice for choice in usual_and_more(TABLE_CHOICES)[0] if choice.options]
_OWN = [choice for choice in PREFERENCE_CHOICES if choice.field in ("sort", "colours", "bell", "confirm_discard")]
_CARD_NAMES = {str(card): card.name for card in (*DECK, JOKER)}


def setup_fields(snapshot: Snapshot, links: Sequence[str], preferences: Preferences) -> Fields:
    return {
        **_of_settings(msgspec.json.encode(snapshot.settings), snapshot.in_control, snapshot.in_game),
        "preferences": [_field(choice, getattr(preferences, choice.field)) for choice in _OWN],
        "colours": preferences.colours,
        "bell": preferences.bell,
        "onlookers": onlooker_lines(snapshot),
        "qr": _qr_rows(links[0]) if links else [],
        "caution": BROWSER_CAUTION,
        "provisional": PROVISIONAL,
        "card_names": _CARD_NAMES,
        "longest_chat": MAX_CHAT,
    }


@lru_cache(maxsize=16)
def _of_settings(encoded: bytes, in_control: bool, in_game: bool) -> Fields:
    """Cached, since it is asked for at every move. A browser is not told that its cards are sealed."""
    plan = Plan(msgspec.json.decode(encoded, type=Settings))
    choices = [each for each in TABLE_CHOICES if in_control and (not in_game or each.field in CHANGEABLE_IN_PLAY)]
    return {
        "about": paragraphs(line for line in settings_lines(plan.settings) if line != deal_meaning(True)),
        "rules": paragraphs(rules_text(plan.settings.rules)),
        "choices": [_field(choice, plan.value(choice)) for choice in choices],
    }


@lru_cache(maxsize=4)
def _qr_rows(link: str) -> list[str]:
    return ["".join("01"[is_dark] for is_dark in row) for row in qr_modules(link)]


def _field(choice: Choice, value: object) -> Fields:
    return {
        "name": choice.name,
        "label": choice.label,
        "help": choice.help,
        "value": choice.show(value),
        "options": list(choice.options),
        "accepts": choice.accepts if choice.span or not choice.options else None,
        "is_first": choice in _FIRST,
    }

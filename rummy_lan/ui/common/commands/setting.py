"""The `set` and `sort` commands."""

from typing import TYPE_CHECKING

from ....table.protocol.messages import Configure
from ....table.text import clean
from . import looking
from .choices import HOSTING_CHOICES, PREFERENCE_CHOICES, TABLE_CHOICES, choice_line, find_choice
from .plan import LiveDraft, Plan, set_preference
from .reply import Refused, Reply, panel, said

if TYPE_CHECKING:
    from .commander import Commander

_EVERY_CHOICE = (*HOSTING_CHOICES, *PREFERENCE_CHOICES)
_SORT = next(choice for choice in PREFERENCE_CHOICES if choice.field == "sort")


def names_a_setting(text: str) -> bool:
    return find_choice(text, _EVERY_CHOICE) is not None


def change(commander: "Commander", text: str) -> Reply:
    if not text:
        return _everything(commander)
    found = find_choice(text, _EVERY_CHOICE)
    if found is None:
        raise Refused(f"There is no setting '{clean(text, 30)}'. 'set' lists them.")
    choice, value = found
    if choice not in PREFERENCE_CHOICES and choice not in TABLE_CHOICES:
        raise Refused(f"That is chosen when a table opens: `rummy host --{choice.name}`.")
    if not value:
        raise Refused(f"{choice.label} can be {choice.accepts}. Add one after 'set {choice.name}'.")
    if choice in PREFERENCE_CHOICES:
        return said(set_preference(commander.profile, choice, value))
    plan = Plan(commander.snapshot.settings)
    wanted = plan.changed(choice, value)
    if wanted == plan:
        return said(f"{choice.label} is already {choice.show(plan.value(choice))}.")
    return commander.ask(Configure(wanted.settings))


def sort(commander: "Commander", order: str) -> Reply:
    order = order.casefold().removeprefix("by ") or _SORT.after(commander.profile.preferences.sort)
    done = set_preference(commander.profile, _SORT, order)
    has_hand = commander.snapshot.view and commander.snapshot.me is not None
    return said(done, *(looking.hand(commander, "").lines if has_hand else ()))


def _everything(commander: "Commander") -> Reply:
    draft = LiveDraft(commander.profile, commander.session)
    return panel(
        "Settings",
        [
            "The table, which the host sets:",
            *(f"  {choice_line(choice, draft.value(choice))}" for choice in TABLE_CHOICES),
            "Your own, which are remembered:",
            *(f"  {choice_line(choice, draft.value(choice))}" for choice in PREFERENCE_CHOICES),
            "To change one, type for example: set seats 3, set ace high off, set sort rank.",
        ],
    )

"""A table that is about to be opened or changed, and the changing of a preference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from ....rules import Rules
from ....runtime.app import App
from ....runtime.session import Session
from ....store.preferences import PreferenceOwner
from ....store.profiles import Profile
from ....table.protocol.messages import Configure, Settings
from ....table.protocol.text import default_table_name
from .choices import PREFERENCE_CHOICES, Choice
from .reply import Refused


class Plan(Struct, frozen=True):
    """A value for each of the HOSTING_CHOICES."""

    settings: Settings
    private: bool = False
    port: int | None = None

    def value(self, choice: Choice) -> object:
        owner = next(part for part in (self.settings.rules, self.settings, self) if hasattr(part, choice.field))
        return getattr(owner, choice.field)

    def changed(self, choice: Choice, text: str) -> "Plan":
        """Raises Refused."""
        settings, rules, value = self.settings, self.settings.rules, choice.read(text)
        if choice.field in self.__struct_fields__:
            return replace(self, **{choice.field: value})
        if choice.field == "preset":
            settings = settings.with_rules(value, seats=rules.seats)
        elif choice.field in Rules.__struct_fields__:
            try:
                settings = settings.with_rules(**{choice.field: value})
            except ValueError as error:
                raise Refused(str(error)) from None
        else:
            settings = replace(settings, **{choice.field: value})
        if choice.field == "wait_for" and value > rules.seats:
            raise Refused(f"The table cannot wait for {value} people: it has {rules.seats} seats.")
        return replace(self, settings=replace(settings, wait_for=min(settings.wait_for, settings.rules.seats)))

    async def host(self, app: App) -> Session:
        return await app.host(self.settings, private=self.private, port=self.port)


@dataclass(frozen=True)
class Draft:
    """What a form shows and changes: a person's preferences, which are saved at once, and a plan for a table."""

    profile: PreferenceOwner
    plan: Callable[[], Plan]
    adopt: Callable[[Plan], None]

    @staticmethod
    def of_new_table(profile: Profile) -> "Draft":
        plans = [
            Plan(replace(profile.preferences.table.with_rules(), name=default_table_name(profile.name), sealed=True))
        ]
        return Draft(profile, lambda: plans[-1], plans.append)

    @staticmethod
    def of_usual_table(profile: Profile) -> "Draft":
        """The table that a person gets when they ask for nothing else."""
        return Draft(
            profile,
            lambda: Plan(profile.preferences.table.with_rules()),
            lambda new: profile.remember_table(new.settings),
        )

    @staticmethod
    def of_open_table(profile: PreferenceOwner, session: Session) -> "Draft":
        """A change is only asked for, and shows once the host has made it."""
        return Draft(profile, lambda: Plan(session.snapshot.settings), lambda new: session.ask(Configure(new.settings)))

    def value(self, choice: Choice) -> object:
        is_own = choice in PREFERENCE_CHOICES
        return getattr(self.profile.preferences, choice.field) if is_own else self.plan().value(choice)

    def about_more(self, more: Sequence[Choice]) -> str:
        """A few words for the choices that are one step away. A house rule that is in force is never out of sight."""
        differences = self.plan().settings.rules.house_rules
        changed = [f"{each.name} {each.show(self.value(each))}" for each in more if each.field in differences]
        return ", ".join(changed) or "decks, wild twos, scoring, pace and more"

    def change(self, choice: Choice, text: str) -> None:
        """Raises Refused."""
        if choice in PREFERENCE_CHOICES:
            set_preference(self.profile, choice, text)
        else:
            self.adopt(self.plan().changed(choice, text))


def set_preference(profile: PreferenceOwner, choice: Choice, text: str) -> str:
    """Remember it, and return the line that says so. Raises Refused."""
    value = choice.read(text)
    setattr(profile.preferences, choice.field, value)
    profile.save_preferences()
    return f"{choice.label}: {choice.show(value)}."

"""Which seats may be handed to another browser. The host allows what the guests offer."""

from collections.abc import Collection, Sequence

from .protocol.messages import Person


def seats_to_give(people: Sequence[Person], seated: Collection[bytes], host: bytes) -> list[tuple[Person, Person]]:
    """Each sleeping browser in the game, with each browser that waits for a seat and could be given that one."""
    browsers = [person for person in people if person.kept and person.playing and person.key != host]
    waiting = [person for person in browsers if person.key not in seated and not person.asleep]
    return [(seat, to) for seat in browsers if seat.key in seated and seat.asleep for to in waiting]

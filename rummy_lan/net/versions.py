"""Says which side must upgrade when two protocol versions differ."""

import re

_VERSION = re.compile("[0-9]{1,9}")


def upgrade_advice(ours: str, theirs: str) -> str | None:
    """One line for a guest whose host speaks `theirs`, or None if the two can play together."""
    if ours == theirs:
        return None
    if not (_VERSION.fullmatch(ours) and _VERSION.fullmatch(theirs)):
        return "That table runs an unknown version of rummy. Upgrade rummy on both computers."
    versions = f"(protocol {theirs}; this computer has {ours})"
    if int(theirs) > int(ours):
        return f"That table runs a newer rummy {versions}. Upgrade rummy on this computer."
    return f"That table runs an older rummy {versions}. Ask its host to upgrade."

"""Network failures, worded for a player."""


class NetError(Exception):
    """Its text is one line: what went wrong and what to try next."""


class PortInUse(NetError):
    """Another program, often another table, has the port."""

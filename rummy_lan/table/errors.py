"""The errors that leave this package. They import nothing, so that catching one costs nothing."""


class SaveError(Exception):
    """What was saved cannot be read, or what must be saved cannot be written. The message says what to do."""


class BadRecord(ValueError):
    """Not a record that this program can read. The message says why."""

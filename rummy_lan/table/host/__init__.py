"""The host's state machine."""

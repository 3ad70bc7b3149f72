"""The table protocol: the log, and the host and guest that keep it. No I/O; time is passed in."""

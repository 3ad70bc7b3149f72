"""The console: line by line, so that it works in a pipe, on Windows and by ear."""

from .running import run

__all__ = ["run"]

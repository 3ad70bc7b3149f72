"""Tells a terminal from a file or a pipe."""

import ctypes
import sys
from typing import IO, Any

if sys.platform == "win32":
    import msvcrt


def is_terminal(stream: IO[Any] | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":  # where NUL is a tty too, but has no console mode
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True

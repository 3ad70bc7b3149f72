"""Runs a command in this process's Windows console, and works that console for a test.

Each line of input is a JSON list of a `Relay` method and its arguments, and is answered by a line of JSON.
"""

import ctypes
import io
import json
import msvcrt
import signal
import struct
import subprocess
import sys

kernel = ctypes.windll.kernel32
_KEY_EVENT, _MOUSE_EVENT, _SIZE_EVENT = 1, 2, 4


def handle_of(file):
    return ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))


def device(name):
    return io.FileIO(name, "r+")  # `open` would refuse a console that is both read and written


class Relay:
    def __init__(self, command):
        self._input, self._output = device("CONIN$"), device("CONOUT$")
        self._resize(self._output, 80, 24)
        self._modes = self._input_modes()
        # Until this is called once, Wine tells curses of no key.
        kernel.PeekConsoleInputW(
            handle_of(self._input), ctypes.create_string_buffer(20), 1, ctypes.byref(ctypes.c_ulong())
        )
        kernel.SetConsoleCtrlHandler(None, False)  # a Ctrl-C that the test runner ignores must reach the command
        signal.signal(signal.SIGINT, lambda *_: None)
        self.process = subprocess.Popen(command, stdin=self._input, stdout=self._output, stderr=self._output)

    def screen(self):
        with device("CONOUT$") as shown:  # afresh, since curses has a buffer of its own
            info = ctypes.create_string_buffer(22)
            kernel.GetConsoleScreenBufferInfo(handle_of(shown), info)
            width, height = struct.unpack_from("hh", info)
            cells = ctypes.create_unicode_buffer(width * height + 1)
            kernel.ReadConsoleOutputCharacterW(
                handle_of(shown), cells, width * height, 0, ctypes.byref(ctypes.c_ulong())
            )
        return "\n".join(cells.value[start : start + width].rstrip() for start in range(0, width * height, width))

    def title(self):
        text = ctypes.create_unicode_buffer(200)
        kernel.GetConsoleTitleW(text, len(text))
        return text.value

    def keys(self, keys):
        """Each is a virtual key, a UTF-16 unit and the state of the modifiers."""
        self._send(
            struct.pack("HxxiHHHHI", _KEY_EVENT, down, 1, key, 0, unit, state)
            for key, unit, state in keys
            for down in (True, False)
        )

    def click(self, x, y):
        self._send(struct.pack("HxxhhIII", _MOUSE_EVENT, x, y, buttons, 0, 0) for buttons in (1, 0))

    def resize(self, width, height):
        with device("CONOUT$") as shown:
            self._resize(shown, width, height)
        self._send([struct.pack("Hxxhh12x", _SIZE_EVENT, width, height)])

    def interrupt(self):
        kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)

    def exit_code(self):
        return self.process.poll()

    def is_restored(self):
        extended_flags = 0x80  # curses leaves this set, which only lets the other flags be changed
        return self._input_modes() | extended_flags == self._modes | extended_flags

    def _input_modes(self):
        modes = ctypes.c_ulong()
        kernel.GetConsoleMode(handle_of(self._input), ctypes.byref(modes))
        return modes.value

    def _resize(self, buffer, width, height):
        kernel.SetConsoleWindowInfo(handle_of(buffer), True, struct.pack("4h", 0, 0, 0, 0))
        kernel.SetConsoleScreenBufferSize(handle_of(buffer), height << 16 | width)
        kernel.SetConsoleWindowInfo(handle_of(buffer), True, struct.pack("4h", 0, 0, width - 1, height - 1))

    def _send(self, records):
        records = list(records)
        kernel.WriteConsoleInputW(
            handle_of(self._input), b"".join(records), len(records), ctypes.byref(ctypes.c_ulong())
        )


if __name__ == "__main__":
    relay = Relay(sys.argv[1:])
    try:
        for line in sys.stdin:
            method, *arguments = json.loads(line)
            print(json.dumps(getattr(relay, method)(*arguments)), flush=True)
    finally:
        relay.process.kill()
        relay.process.wait()

"""The line editor, with no terminal."""

import asyncio
import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input

from rummy_lan.ui.common.line_editor import LineEditor
from tests.tmux import DEADLINE


@pytest.mark.skipif(sys.platform == "win32", reason="there prompt_toolkit needs a console")
def test_a_colour_code_among_the_keys_does_not_spoil_the_line():
    async def type_in():
        typed = asyncio.Queue()
        with create_pipe_input() as keys, create_app_session(keys):
            editor = LineEditor(typed.put_nowait)
            keys.send_text("say \x1b[31mhello\r")
            line = await asyncio.wait_for(typed.get(), DEADLINE)
            await editor.close()
        return line

    assert asyncio.run(type_in()) == "say hello"

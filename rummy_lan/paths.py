"""Paths as people type them."""

import os
from pathlib import Path


def user_path(text: str | Path) -> Path:
    """A path as a shell reads it: `~game.rec` is a file's name, unless there is such a user."""
    first, *rest = Path(text).parts or ("",)
    home = Path(os.path.expanduser(first))  # noqa: PTH111 (Path.expanduser raises instead)
    is_home = first == "~" or os.path.isdir(home)  # noqa: PTH112 (Windows makes up a home for any name)
    return Path(home if is_home else first, *rest).absolute()

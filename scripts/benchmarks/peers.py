"""Installs what the benchmark needs and the project does not, pinned, into a folder of its own."""

import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

FOLDER = Path(__file__).parents[2] / ".venv" / "peers"
PYTHON_PACKAGES, NODE_PACKAGES = FOLDER / "python", FOLDER / "node_modules"

BOARDGAME_IO, OPEN_SPIEL, TERMINAL_EMULATOR = "boardgame.io@0.50.2", "open_spiel==2.0.2", "pyte==0.8.2"
PLAYWRIGHT = "playwright==1.66.1"

_NPM = ["npm", "install", "--prefix", str(FOLDER), "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"]
_PIP = [sys.executable, "-m", "pip", "install", "--upgrade", "--target", str(PYTHON_PACKAGES)]
_NEEDS = {
    "table": (_NPM, BOARDGAME_IO),
    "browser": (_PIP, PLAYWRIGHT),
    "rules": (_PIP, OPEN_SPIEL),
    **dict.fromkeys(["moves", "startup", "screen", "growth"], (_PIP, TERMINAL_EMULATOR)),
}


def install_for(sections: Iterable[str]) -> None:
    FOLDER.mkdir(exist_ok=True)
    for installer, package in (_NEEDS[name] for name in sections if name in _NEEDS):
        stamp = FOLDER / f"installed-{package}"
        if stamp.exists():
            continue
        if not shutil.which(installer[0]):
            sys.exit(f"{package} needs {installer[0]}. Install Node.js, or name the sections to run without `table`.")
        print(f"Installing {package} into .venv/peers, once.", file=sys.stderr)
        done = subprocess.run([*installer, package], capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{done.stderr[-2000:]}\nInstalling {package} failed. Check the network and try again.")
        stamp.touch()

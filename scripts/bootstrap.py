"""Keeps a virtual environment in the checkout up to date, and runs Python in it.

Written in syntax that any Python can read, so that an old one is told what to do.
"""

import os
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, "Scripts", "python.exe") if os.name == "nt" else os.path.join(VENV, "bin", "python")


def run(arguments, extra=None):
    """Replace this process with the environment's Python, after installing the project and its `extra` if need be."""
    if sys.version_info < (3, 11):
        sys.exit(
            "Rummy needs Python 3.11 or newer, and this is %d.%d. Install a newer one (python.org/downloads) "
            "and run this again with it." % sys.version_info[:2]
        )
    try:
        if not _is_installed(extra):
            _install(extra)
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run this again to finish it.")
    except OSError as error:
        sys.exit("Could not set up %s: %s. Copy the project to a folder that you can write to." % (VENV, error))
    command = [PYTHON] + arguments  # noqa: RUF005
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec: wait for the child, and leave Ctrl-C to it.
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _stamp_path(extra):
    return os.path.join(VENV, "installed-%s" % (extra or "program"))


def _wanted_stamp():
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as project:
        return os.fsencode(ROOT) + project.read()


def _is_installed(extra):
    if not (os.path.exists(PYTHON) and os.path.exists(_stamp_path(extra))):
        return False
    with open(_stamp_path(extra), "rb") as stamp:
        return stamp.read() == _wanted_stamp()


def _install(extra):
    import contextlib
    import sqlite3
    import subprocess

    os.makedirs(VENV, exist_ok=True)
    # Two terminals often start at once. SQLite is the standard library's one portable file lock.
    with contextlib.closing(sqlite3.connect(os.path.join(VENV, "lock"), timeout=900)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if _is_installed(extra):
            return
        sys.stderr.write("Installing what Rummy needs into .venv. This takes a moment, once.\n")
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        _point_at_checkout()  # a Python that cannot read the old path would not start
        if not os.path.exists(PYTHON) or subprocess.run([PYTHON, "-m", "pip", "--version"], **quiet).returncode:
            _make_venv(subprocess.run, quiet)
        target = ROOT + ("[%s]" % extra if extra else "")
        pip = subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "-e", target], **quiet)
        if pip.returncode:
            said = pip.stdout[-2000:].decode(errors="replace")
            sys.exit(said + "\nInstalling failed. The first run needs the internet; check it and retry.")
        _point_at_checkout()
        # As pip would for a wheel: without this, a Python that writes no bytecode compiles it all at every start.
        subprocess.run([PYTHON, "-m", "compileall", "-q", os.path.join(ROOT, "rummy_lan")], **quiet)
        for satisfied in {extra, None}:
            with open(_stamp_path(satisfied), "wb") as stamp:
                stamp.write(_wanted_stamp())


def _point_at_checkout():
    """Make the install's path relative, and so ASCII. Python 3.11 on Windows misreads any other."""
    import pathlib

    for path in pathlib.Path(VENV).glob("[Ll]ib/**/site-packages/*rummy_lan.pth"):
        path.write_text(os.path.relpath(ROOT, path.parent))


def _make_venv(run_process, options):
    if os.path.islink(PYTHON):
        os.remove(PYTHON)  # it may point to a Python that has since been removed
    if run_process([sys.executable, "-m", "venv", VENV], **options).returncode:
        sys.exit(
            "This Python cannot make a virtual environment. On Debian, Ubuntu or Raspberry Pi OS, run "
            "`sudo apt install python%d.%d-venv` and try again." % sys.version_info[:2]
        )

"""What scripts/rummy says when this Python will not do."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("defect", "advice"),
    [("sys.version_info = (3, 9, 0)", "needs Python 3.11 or newer"), ("sys.executable = 'false'", "sudo apt install")],
    ids=["too old", "no venv"],
)
@pytest.mark.skipif(not shutil.which("false"), reason="needs a program that fails")
def test_the_fix_is_named(tmp_path, defect, advice):
    (tmp_path / "scripts").mkdir()
    shutil.copy(ROOT / "scripts" / "bootstrap.py", tmp_path / "scripts")
    program = f"import sys, bootstrap; {defect}; bootstrap.run([])"
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path / "scripts", capture_output=True, text=True)
    assert done.returncode == 1 and advice in done.stderr and "Traceback" not in done.stderr

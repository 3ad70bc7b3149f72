"""How scripts/rummy sets up, and what it says when this Python will not do."""

import shutil
import subprocess
import sys
import sysconfig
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


@pytest.mark.parametrize("folder", ["Zoë", "Łucja"])  # as cp1252 the first is another name, and the second an error
def test_the_checkout_is_found_in_a_folder_of_any_name(tmp_path, folder):
    checkout = tmp_path / folder
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": checkout / ".venv"}))
    packages.mkdir(parents=True)
    (packages / "_editable_impl_rummy_lan.pth").write_text(str(checkout), "utf-8")  # as pip leaves it
    (checkout / "only_here.py").touch()
    (checkout / "scripts").mkdir()
    shutil.copy(ROOT / "scripts" / "bootstrap.py", checkout / "scripts")
    program = (
        "import bootstrap, site, sys; bootstrap._point_at_checkout(); site.addsitedir(sys.argv[1]); import only_here"
    )
    subprocess.run([sys.executable, "-c", program, packages], cwd=checkout / "scripts", check=True)
    assert next(packages.iterdir()).read_bytes().isascii()

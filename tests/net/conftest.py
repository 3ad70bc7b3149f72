import subprocess
from pathlib import Path

import pytest

from tests.lan import Lan


@pytest.fixture
def lan():
    with Lan(hosts=3) as lan:
        yield lan


@pytest.fixture
def start():
    """Starts processes, and kills them when the test ends."""
    processes = []

    def start(argv):
        processes.append(subprocess.Popen(argv, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()

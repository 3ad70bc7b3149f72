import pytest

from tests.lan import Lan
from tests.processes.players import Household


@pytest.fixture
def lan():
    with Lan(hosts=3) as hosts:
        yield hosts


@pytest.fixture
def house(tmp_path, lan):
    """On a private LAN, with the long waits cut short. A file that wants another has its own."""
    with Household(tmp_path, lan, quick=True) as household:
        yield household

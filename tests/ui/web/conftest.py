import pytest

from tests.ui.web import browser
from tests.ui.web.party import Party


@pytest.fixture(scope="module")
def chromium():
    """For one module only: Playwright keeps an event loop running, in which no other test could start one."""
    if browser.CHROMIUM is None:
        pytest.skip("the page's tests need Chromium, which is not installed")
    with browser.chromium() as launched:
        yield launched


@pytest.fixture
def party(tmp_path, chromium):
    with Party(tmp_path, chromium) as party:
        yield party
        assert [fault for phone in party.phones for fault in phone.faults] == []

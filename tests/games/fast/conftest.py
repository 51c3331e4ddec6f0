import pytest

from tests.games.fast.support import Fast


@pytest.fixture
def table():
    return Fast()

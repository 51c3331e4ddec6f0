import pytest

from tests.games.script.support import Script


@pytest.fixture
def table():
    return Script.at_the_bridge()


@pytest.fixture
def new():
    """A table with only the GM at it."""
    return Script()

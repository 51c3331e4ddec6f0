import pytest

from tests.games.sapphics.support import Sapphics


@pytest.fixture
def table():
    return Sapphics.at_the_diner()


@pytest.fixture
def new():
    """A table with only the Top at it."""
    return Sapphics()

import pytest

from tests.games.sapphics.support import Sapphics


@pytest.fixture
def table():
    return Sapphics.at_the_diner()

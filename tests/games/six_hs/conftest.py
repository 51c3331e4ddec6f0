import pytest

from tests.games.six_hs.support import SixHs


@pytest.fixture
def table():
    return SixHs.in_a_scene()


@pytest.fixture
def new():
    return SixHs()

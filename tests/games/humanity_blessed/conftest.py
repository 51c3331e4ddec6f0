import pytest

from tests.games.humanity_blessed.rounds import Endeavoring
from tests.games.humanity_blessed.support import Blessed


@pytest.fixture
def table():
    return Blessed()


@pytest.fixture
def play():
    return Endeavoring()

import pytest

from tests.games.humanity_blessed.support import Blessed


@pytest.fixture
def table():
    return Blessed()

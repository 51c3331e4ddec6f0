import pytest

from tests.support.serving import Served


@pytest.fixture
def served(tmp_path):
    served = Served(tmp_path / "tableside.db")
    yield served
    served.close()


@pytest.fixture
def seats(served):
    return served.demo()


@pytest.fixture
def top(seats):
    return seats["gm"]


@pytest.fixture
def marisol(seats):
    return seats["Marisol"]


@pytest.fixture
def wren(seats):
    return seats["Wren"]

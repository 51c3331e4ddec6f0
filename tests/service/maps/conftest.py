import pytest

from tests.support.maps import MapOf


@pytest.fixture
def gm(top):
    return MapOf(top)


@pytest.fixture
def player(wren):
    return MapOf(wren)

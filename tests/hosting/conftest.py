import socket

import pytest

from tests.support.hosting import FakeDiscord, Hosted


@pytest.fixture(autouse=True)
def _only_loopback(monkeypatch):
    look_up = socket.getaddrinfo

    def guarded(host, *rest, **named):
        if not (host == "localhost" or str(host).startswith(("127.", "/"))):
            pytest.fail(f"A test must not look up {host}.")
        return look_up(host, *rest, **named)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
def discord():
    discord = FakeDiscord()
    yield discord
    discord.close()


@pytest.fixture
def hosted(tmp_path, discord):
    hosted = Hosted(tmp_path / "tableside.db", discord.send)
    yield hosted
    if hosted.site.reach:
        hosted.site.reach.close()
    hosted.close()


@pytest.fixture
def seats(hosted):
    """A demo table, at which a roll waits for Marisol."""
    return hosted.demo()

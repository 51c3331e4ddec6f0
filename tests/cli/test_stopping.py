"""Ctrl-C, as a terminal sends it: to the server and to every process that it has started."""

import os
import signal
import socket
import subprocess
from functools import partial

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.server import Server

UNFINISHED = (
    b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    b"Content-Length: 99\r\nExpect: 100-continue\r\n\r\n"
)


@pytest.mark.skipif(os.name == "nt", reason="It needs process groups.")
def test_ctrl_c_stops_a_busy_server_without_a_word(tmp_path, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", partial(subprocess.Popen, start_new_session=True))
    server = Server(tmp_path).start()
    try:
        with httpx.Client(base_url=server.url, trust_env=False, timeout=120) as browser:
            table = browser.post("/demo", data={"game": "sapphics"}).headers["location"]
            greeting, cookie = server.log, "; ".join(map("=".join, browser.cookies.items()))
            assert browser.get("/odds", params={"q": "60d20kh30"}).status_code == 200
        live = f"ws://localhost:{server.port}{table.replace('?', '/live?')}"
        with (
            connect(live, additional_headers={"cookie": cookie}, proxy=None) as page,
            socket.create_connection(("127.0.0.1", server.port), 60) as slow,
        ):
            slow.sendall(UNFINISHED)
            assert b"100 Continue" in slow.recv(100)
            os.killpg(server.process.pid, signal.SIGINT)
            with pytest.raises(ConnectionClosed, match="1012"):  # "service restart"
                while True:
                    page.recv(60)
            assert server.process.wait(60) == 0
    finally:
        server.stop()
    assert server.log == greeting
    assert not server.db.with_name("tableside.db-wal").exists()

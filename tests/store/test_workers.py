"""`serve --workers`, with a worker killed under load."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.server import Server
from tests.support.serving import Served


def workers_of(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [int(it) for it in children if b"spawn_main" in Path(f"/proc/{it}/cmdline").read_bytes()]


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="Workers are found through /proc.")
def test_killed_workers_are_replaced_and_every_move_lands_once(postgres_url, tmp_path):
    with closing(Served(postgres_url)) as served:
        top = served.demo()["gm"]
        wren = top.character("Wren")
        server = Server(tmp_path, "--db", postgres_url, "--workers", "2").start()
        first = workers_of(server)

        def award(key):
            if key == 20:
                for worker in first:
                    os.kill(worker, signal.SIGKILL)
            body = {"move": "award_drive", "fields": {"who": wren["id"]}, "key": str(key)}
            url = f"{server.url}/api/tables/{top.table}/moves"
            for _ in range(10):  # as the page does
                with suppress(httpx.TransportError):
                    return client.post(url, json=body).raise_for_status()
            return None

        try:
            headers = {"authorization": f"Bearer {top.token}"}
            client = httpx.Client(headers=headers, trust_env=False, timeout=60)
            with client, ThreadPoolExecutor(4) as pool:
                assert all(list(pool.map(award, range(40))))
            assert len(first) == 2
            assert not set(first) & set(last := workers_of(server))
        finally:
            server.stop()
        assert top.character("Wren")["drive"] == wren["drive"] + 40
        assert not any(Path(f"/proc/{worker}").exists() for worker in last)
        assert "Traceback" not in server.log
        assert top.token not in server.log

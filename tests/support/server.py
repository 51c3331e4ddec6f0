"""A real `tableside serve` on loopback, in a process of its own."""

import socket
import subprocess
import sys
import time

import httpx

DATABASES = {}  # of the servers that the tests have started, by port


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    def __init__(self, folder, *options):
        self.db, self.log_path = folder / "tableside.db", folder / "server.log"
        self.port, self.options = free_port(), list(options)
        self.url = f"http://localhost:{self.port}"
        self.process, DATABASES[self.port] = None, self.db

    def start(self):
        command = [sys.executable, "-m", "tableside", "serve", "--no-browser"]
        command += ["--port", str(self.port), "--db", str(self.db), *self.options]
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        for _ in range(1200):
            assert self.process.poll() is None, self.log
            try:
                httpx.get(f"{self.url}/healthz", trust_env=False).raise_for_status()
                return self
            except httpx.TransportError:
                time.sleep(0.05)
        raise TimeoutError(self.log)

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    @property
    def log(self):
        return self.log_path.read_text()

"""Stand-ins, all on loopback, for what a host's server deals with: time, Discord and tunnels."""

import json
import math
import re
import socket
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import uvicorn

from tableside.cli.workers import configure
from tableside.service.background.chores import Chores
from tableside.service.slow_games import outbound
from tests.support.server import DATABASES
from tests.support.serving import Served

SECRET = "stand-in_" + "x" * 59
WEBHOOK = f"https://discord.com/api/webhooks/123456789012345678/{SECRET}"


def until(condition):
    for _ in range(1500):
        if found := condition():
            return found
        time.sleep(0.02)
    raise TimeoutError


class Clock:
    def __init__(self, now=1_800_000_000):
        self.now = now

    def __call__(self):
        return self.now


def discord_error(code, message):
    return 400, {}, json.dumps({"code": code, "message": message})


class FakeDiscord:
    """Keeps what it is sent, and answers from `answers` until they run out."""

    def __init__(self):
        self.posts, self.answers, self.answering = [], [], Event()
        self.answering.set()
        self.blocked_word = None
        discord = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["content-length"])))
                status, headers, said = discord._answer(self.path, self.headers, body)
                if status:  # or else hang up
                    self.send_response(status)
                    for header in headers.items():
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(said.encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def _answer(self, path, headers, body):
        if not re.match(r"DiscordBot \(\S+, \S+\)", headers["user-agent"]):
            return 403, {}, "error code: 1010"
        if self.blocked_word and self.blocked_word in body["content"]:
            return discord_error(200000, "Message was blocked by automatic moderation")
        self.posts.append((path, body))
        self.answering.wait(60)
        if self.answers:
            return self.answers.pop(0)
        return (200, {}, json.dumps(body)) if "wait=true" in path else (204, {}, "")

    def send(self, url, body):
        """The real sender, with only the path and query of the real address."""
        assert url.startswith("https://discord.com/api/")
        return outbound.send(self.url + url.removeprefix("https://discord.com"), body)

    @property
    def texts(self):
        return [body["content"] for _, body in self.posts]

    def close(self):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()


def send_nothing(url, body):
    raise AssertionError("This test has no stand-in to send to.")


class Hosted(Served):
    """Served with a clock that the test moves. Chores are done only when it says."""

    def __init__(self, path, send=send_nothing, clock=None, **site):
        self.clock, self._send = clock or Clock(), send
        super().__init__(path, **site)

    def _start(self):
        super()._start()
        site, real = self.site, self.site.chores
        mine = (real.backups, real.deadlines, real.discord)
        observers = site.tables.observers
        observers[:] = [it for it in observers if getattr(it, "__self__", None) not in mine]
        site.chores = Chores(
            site.tables, lambda: site.address, site.backups, self.clock, self._send
        )
        site.chores.deadlines.asleep_after = math.inf  # it is awake while a test moves the clock
        site.chores.deadlines.tick()
        site.chores.catch_up()

    def wait(self, seconds, chore):
        self.clock.now += seconds
        getattr(self.site.chores, chore).alarms.ring_due()

    def host(self):
        browser = self.browser()
        browser.get(f"/host/{self.site.host_key}")
        return browser

    def configure(self):
        return configure(self.site)


class Listening:
    """A `Hosted` that a real browser can reach, with its chores running."""

    def __init__(self, hosted):
        self.hosted, self.site = hosted, hosted.site
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.url = f"http://localhost:{self.port}"
        DATABASES[self.port] = hosted.path
        self._server = uvicorn.Server(hosted.configure())
        self._thread = Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        until(lambda: self._server.started)

    def close(self):
        self._server.should_exit = True
        self._thread.join(60)
        self.hosted.close()


def install_tunnel(folder, name, *lines, port=0):
    """A program of this name that prints the lines, and with a port, is a proxy on it."""
    program = folder / name
    body = Path(__file__).with_name("fake_tunnel.py").read_text()
    program.write_text(f"#!{sys.executable} -IS\n{body}\nmain({lines!r}, {port})\n")
    program.chmod(0o755)
    return program

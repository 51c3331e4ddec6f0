"""Running a tunnel program, learning its address, and checking that the address leads here."""

import os
import re
import secrets
import subprocess
from collections import deque
from collections.abc import Sequence
from threading import Event, Lock, Thread
from typing import Literal

from tableside.engine import Refused
from tableside.service import outbound
from tableside.web.reach.programs import PROGRAMS, Program

PROOF_PATH = "/hosting/proof"
# Seconds before each check. Asking too soon can leave "no such name" in this computer's cache,
# and a new Tailscale name can take ten minutes to be known.
CHECK_WAITS = (5, 3, 3, 4, 5, 5, 5, 10, 10, 10, *[20] * 30)
_PATIENT_CHECKS = 10

Stage = Literal["starting", "consent", "checking", "unanswered", "working", "ended"]


class Run:
    """One run of a program, from its start to its end."""

    def __init__(self, program: Program, path: str, target: str) -> None:
        self.program = program
        self.address = self.consent = ""
        self.said: deque[str] = deque(maxlen=6)
        self.failed_checks, self.answered = 0, False
        self.found, self.ended = Event(), Event()
        self._process = subprocess.Popen(
            [path, *program.arguments, target],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"TAILSCALE_BE_CLI": "1"},  # or its macOS app opens a window
        )
        Thread(target=self._read, daemon=True).start()

    @property
    def stage(self) -> Stage:
        if self.ended.is_set():
            return "ended"
        if not self.address:
            return "consent" if self.consent else "starting"
        if self.answered:
            return "working"
        return "checking" if self.failed_checks < _PATIENT_CHECKS else "unanswered"

    def _read(self) -> None:
        with self._process as process:
            for line in process.stdout or ():  # to the end, or a full pipe would stall it
                if not self.address:  # later lines can quote requests, and links hold tokens
                    self._note(line.strip())
        self.ended.set()
        self.found.set()

    def _note(self, line: str) -> None:
        if address := re.search(self.program.address, line):
            self.address = address[0]
            self.said.clear()
            self.found.set()
        elif self.program.consent and (page := re.search(self.program.consent, line)):
            self.consent = page[0]
        elif line:
            self.said.append(line[:400])

    def stop(self) -> None:
        self._process.terminate()
        if not self.ended.wait(3):
            self._process.kill()
        self.ended.set()


class Tunnel:
    def __init__(
        self,
        target: str,
        programs: Sequence[Program] = PROGRAMS,
        send: outbound.Send = outbound.send,
        waits: Sequence[float] = CHECK_WAITS,
    ) -> None:
        self._target, self._programs, self._send, self._waits = target, programs, send, waits
        self.proof = secrets.token_hex(8)  # tells this server from whatever else might answer
        self.run: Run | None = None
        self._lock = Lock()

    @property
    def address(self) -> str:
        return run.address if (run := self.run) and not run.ended.is_set() else ""

    @property
    def stage(self) -> Stage | Literal["off"]:
        return run.stage if (run := self.run) else "off"

    def installed(self) -> list[Program]:
        return [program for program in self._programs if program.find()]

    def start(self, name: str) -> None:
        program = next((each for each in self._programs if each.name == name), None)
        if not program or not (path := program.find()):
            raise Refused("That program is not installed on this computer.")
        with self._lock:
            if self.stage not in ("off", "ended"):
                return  # a second tap must not change the address
            try:
                self.run = Run(program, path, self._target)
            except OSError as error:
                raise Refused(f"{path} would not start: {error.strerror}.") from None
            Thread(target=self._check, args=[self.run], daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            run, self.run = self.run, None
            if run:
                run.stop()

    def _check(self, run: Run) -> None:
        run.found.wait()
        for wait in self._waits:
            if run.ended.wait(wait):
                return
            if self._send(run.address + PROOF_PATH, None).body == self.proof.encode():
                run.answered = True
                return
            run.failed_checks += 1

"""Backups that nobody has to remember: after each session of play, and daily."""

import logging
import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock

from tableside.engine import Refused, require
from tableside.engine.scenes import EndSession
from tableside.service.alarms import Alarms, Clock
from tableside.service.backup_files import Backup, Reason, backups_in, file_name, seal, surplus
from tableside.service.club import Club
from tableside.service.live import LiveTable
from tableside.store import StoreError
from tableside.store.chores import claim

HOUR, DAY = 3600, 24 * 3600
QUIET_SECONDS = 30 * 60  # play has ended, though nobody said so
APART_SECONDS = 10 * 60  # on a busy server, sessions that end together share a backup
_log = logging.getLogger("tableside")


class Backups:
    def __init__(self, club: Club, clock: Clock, fixed: Path | None = None) -> None:
        self._club, self._clock = club, clock
        self.fixed = fixed and fixed.absolute()
        self.trouble = ""  # why the latest attempt failed
        self.alarms = Alarms(self._ring, clock)
        self.alarms.set("daily")
        self._changed: float | None = None  # when, if that change is in no backup yet
        self._after_session = 0.0
        self._between_sessions: set[str] = set()
        self._making = RLock()
        club.observers.append(self._observe)

    @property
    def folder(self) -> Path | None:
        """None for a database that is not a file, until the host picks one."""
        if chosen := self.fixed or self._club.directory.setting("backups"):
            return Path(chosen)
        database = self._club.database
        return None if database.shared else database.path.absolute().with_name("backups")

    def all(self) -> list[Backup]:
        """Newest first, whoever made them. The database being served is never one of them."""
        served = self._club.database.path.resolve()
        found = backups_in(folder) if (folder := self.folder) else []
        return [backup for backup in found if backup.path.resolve() != served]

    def named(self, name: str) -> Backup:
        for backup in self.all():
            if backup.path.name == name:
                return backup
        raise Refused("That backup is no longer in the folder.")

    def choose(self, typed: str) -> None:
        """Take a folder only once a backup has been written to it."""
        require(not self.fixed, "The folder was set by --backups when Tableside started.")
        typed = typed.strip().strip("\"'")  # as "Copy as path" gives it
        require(typed and typed.isprintable(), "Type or paste the path of a folder.")
        with suppress(RuntimeError):  # no such user
            typed = str(Path(typed).expanduser())
        example = Path.home() / "Tableside backups"
        require(Path(typed).is_absolute(), f"Give the folder’s whole path, such as {example}.")
        self._write(Path(typed), "asked")
        self._club.directory.set("backups", typed)

    def make(self, reason: Reason) -> None:
        if not (folder := self.folder):
            raise Refused("Pick a folder for backups first.")
        with self._making:
            try:
                self._write(folder, reason)
            except Refused as refusal:
                self.trouble = str(refusal)
                raise
            for backup in surplus(self._own()):
                with suppress(OSError):
                    backup.path.unlink()

    def close(self) -> None:
        self.alarms.close()
        if self._changed is not None:
            self._attempt("session")

    def _own(self) -> list[Backup]:
        return [backup for backup in self.all() if backup.maker == self._club.id]

    def _write(self, folder: Path, reason: Reason) -> None:
        with self._making:
            changed, made = self._changed, datetime.fromtimestamp(int(self._clock()), UTC)
            draft = folder / f".tableside-{secrets.token_hex(4)}"  # workers must not share one
            try:
                folder.mkdir(exist_ok=True)  # not its parents: they may be an unplugged drive
                self._club.database.back_up(draft)
                seal(draft, made)
                draft.replace(folder / file_name(made, reason, self._club.id))
            except (OSError, StoreError) as error:
                for left in (draft, draft.with_name(f"{draft.name}.partial")):
                    with suppress(OSError):
                        left.unlink()
                cause = getattr(error, "strerror", "") or str(error).rpartition(": ")[2].rstrip(".")
                raise Refused(f"No backup could be written to {folder}: {cause}.") from None
            self.trouble = ""
            if self._changed == changed:
                self._changed = None

    def _attempt(self, reason: Reason) -> bool:
        try:
            if self.folder:
                self.make(reason)
        except (Refused, StoreError) as error:
            _log.error("%s", error)
            return False
        return True

    def _observe(self, live: LiveTable) -> None:
        self._changed = now = self._clock()
        self.alarms.set("quiet", now + QUIET_SECONDS)
        if live.table.state.in_session:
            self._between_sessions.discard(live.info.id)
        elif live.table.state.session and live.info.id not in self._between_sessions:
            self._between_sessions.add(live.info.id)
            with suppress(StoreError):
                if live.store.latest(1)[0].move.get("move") == EndSession.slug:
                    self.alarms.set("session", self._after_session + APART_SECONDS)

    def _ring(self, key: str) -> float | None:
        now, changed = self._clock(), self._changed
        if key == "daily":
            return self._daily(now)
        if changed is None:
            return None
        if key == "quiet" and now < changed + QUIET_SECONDS:
            return changed + QUIET_SECONDS
        self._after_session = now
        return None if self._attempt("session") else now + HOUR

    def _daily(self, now: float) -> float:
        recent = any(0 <= now - each.made.timestamp() < DAY for each in self._own())
        wanted = not recent and self.folder and self._club.directory.all_tables()
        if wanted and claim(self._club.database, "daily backup", str(int(now // HOUR))):
            self._attempt("daily")
        return now + HOUR

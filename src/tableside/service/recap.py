"""Coming back to a story: its starred lines, "Previously…", and where each seat stopped reading."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tableside.engine import Model, Prose, Refused, Seat, Table, require
from tableside.engine.model import TEXT_LIMIT
from tableside.engine.seats import ONLOOKER
from tableside.files.format import STAR_LIMIT, RecapFile
from tableside.service.notes import edited
from tableside.service.records import Records
from tableside.store import UNDONE, Bookmarks, StoredLine, TableStore

MOST_TOLD = 20  # of the lines starred since the text was last edited
STARS_SENT = 200  # to open pages; `recap.js` knows this number
AROUND = 8
OUTLINE_REACH = 3000  # lines back from the end
_SESSION = re.compile(r"Session \d+")  # other headings open scenes and the like


@dataclass
class Chapter:
    heading: str
    opening: str = ""
    upshots: list[str] = field(default_factory=list)


class Retelling(Model):
    text: Prose = ""
    covers: tuple[str, ...] = ()  # the lines that were starred when it was written


def is_starrable(stored: StoredLine) -> bool:
    """Everyone reads "Previously…", so only what everyone was told can go into it."""
    return not stored.line.audience and stored.line.kind != "undo"


class Recap:
    def __init__(self, table: Table[Any], store: TableStore, bookmarks: Bookmarks) -> None:
        self._table, self._store, self._bookmarks = table, store, bookmarks
        self.stars: Records[int] = Records(store, "star", int)  # each line's position, by its id
        self.latest_stars = list(self.stars)[-STARS_SENT:]

    @cached_property
    def _saved(self) -> Records[Retelling]:
        return Records(self._store, "recap", Retelling)

    @property
    def _retelling(self) -> Retelling:
        return self._saved.get("", Retelling())

    def line(self, seat: Seat, line: str) -> StoredLine:
        for found in self._bookmarks.lines_at([self._store.position_of(line) or 0], seat):
            return found
        raise Refused("There is no such line in the story.")

    def around(self, seat: Seat, line: str) -> list[StoredLine]:
        position = self.line(seat, line).position
        before = self._store.story(seat, AROUND + 1, before=position + 1)
        return [*before, *self._bookmarks.lines_after(position, seat, AROUND)]

    def star(self, seat: Seat, line: str, *, on: bool) -> None:
        require(seat.role != "spectator", "Spectators watch; they star nothing.")
        found = self.line(seat, line)
        require(is_starrable(found), "Only a line that everyone was told can be starred.")
        room = not on or line in self.stars or len(self.stars) < STAR_LIMIT
        require(room, f"A table has at most {STAR_LIMIT:,} starred lines.")
        self.stars.save(line, found.position if on else None)
        self.latest_stars = list(self.stars)[-STARS_SENT:]
        if not on and line in (told := self._retelling).covers:
            covers = tuple(each for each in told.covers if each != line)
            self._saved.save("", Retelling(text=told.text, covers=covers))

    def text(self) -> str:
        """What was last written, and after it the lines that have been starred since."""
        covered = set(self._retelling.covers)
        new = sorted(position for line, position in self.stars.items() if line not in covered)
        found = self._bookmarks.lines_at(new[-2 * MOST_TOLD :], ONLOOKER)
        lines = [each.line for each in found if not self._is_undone(each)][-MOST_TOLD:]
        told = [f"{it.speaker}{':' * (it.kind == 'chat')} {it.text}".strip()[:500] for it in lines]
        return "\n".join(filter(None, (self._retelling.text, *told)))[:TEXT_LIMIT]

    def outline(self) -> list[Chapter]:
        """The public scenes and upshots of the latest game session that had any."""
        found = self._bookmarks.outline_after(self._store.last_position - OUTLINE_REACH, ONLOOKER)
        chapters = [Chapter("")]
        latest: list[Chapter] = []
        for line in (it.line for it in found if not self._is_undone(it)):
            if line.kind == "heading" and _SESSION.fullmatch(line.text):
                chapters = [Chapter(line.text)]  # for what happens before a scene opens
                continue
            if line.kind == "heading":
                chapters.append(Chapter(line.text))
            elif line.kind == "opening":
                chapters[-1].opening = line.text
            if line.upshot:
                chapters[-1].upshots.append(line.upshot)
            latest = chapters if chapters[0].upshots else chapters[1:]
        return latest[-MOST_TOLD:]

    def last_words(self) -> list[str]:
        """How the latest rolls came out."""
        told = self._store.story(ONLOOKER, 10 * AROUND)
        rolls = [it for it in told if it.line.kind == "roll" and not self._is_undone(it)]
        return [each.line.text for each in rolls[-2:]]

    @property
    def is_between_sessions(self) -> bool:
        """A game session has ended, and the next has seen little play."""
        if not (state := self._table.state).in_session:
            return bool(state.session)
        lately = self._store.story(ONLOOKER, AROUND)
        return state.session > 1 and any(
            it.line.text == f"Session {state.session}" for it in lately
        )

    def _is_undone(self, stored: StoredLine) -> bool:
        return stored.entry == UNDONE or self._table.undo.is_undone(stored.entry or UNDONE)

    def edit(self, seat: Seat, new: str, was: str) -> None:
        require(seat.role != "spectator", "Spectators watch; they rewrite nothing.")
        text = edited(self.text(), was, new, "text")
        self._saved.save("", Retelling(text=text, covers=tuple(self.stars)))

    def mark_read(self, seat: Seat, line: str) -> None:
        """This needs no lock."""
        self._bookmarks.advance(seat.id, self.line(seat, line).position)

    def first_unread(self, seat: Seat) -> str:
        """A line's id. Nothing is marked for someone who has never been here."""
        position = self._bookmarks.positions().get(seat.id)
        unread = self._bookmarks.lines_after(position, seat, 1) if position else []
        return unread[0].line.id if unread else ""

    def exported(self, seat: Seat | None) -> RecapFile:
        told, marks = self._retelling, self._bookmarks.positions()
        marks = {each: marks[each] for each in self._table.seats if each in marks}
        ids = {it.position: it.line.id for it in self._bookmarks.lines_at([*marks.values()], seat)}
        return RecapFile(
            text=told.text,
            covers=list(told.covers),
            stars=list(self.stars),
            read={
                each: ids[at]
                for each, at in marks.items()
                if at in ids and (not seat or each == seat.id)
            },
        )

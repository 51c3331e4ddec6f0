"""The GM's random tables, and the few that come with Tableside."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from tableside import rolling
from tableside.dice.allowance import Allowance, CountedFaces
from tableside.dice.errors import DiceError
from tableside.dice.inline import PLAIN_DICE, inline_rolls
from tableside.dice.sources import Faces
from tableside.engine import GM, Line, Refused, Seat, Table, clean_text, require
from tableside.engine.model import TEXT_LIMIT
from tableside.engine.play import opaque_id
from tableside.files.format import PAGE_LIMIT, RANDOM_TABLE_LIMIT, RandomTable
from tableside.files.pages.links import LINK, Link, link_key, linkable, relinked
from tableside.files.random_tables import Rows, read_rows
from tableside.service.story.telling import tell
from tableside.service.tables.records import Records
from tableside.store import TableStore

DEEPEST = 10
MOST_CALLS = 200  # in one roll
_CALL_OR_DICE = re.compile(f"{LINK.pattern}|{PLAIN_DICE}")
_rows = lru_cache(maxsize=32)(read_rows)


@cache
def ready_made() -> dict[str, RandomTable]:
    saved = tomllib.loads(files(__package__).joinpath("ready_made.toml").read_text("utf-8"))
    return {key: RandomTable(id=key, **fields) for key, fields in saved.items()}


class Throw:
    """One roll on a table, with all that its rows call."""

    def __init__(self, tables: Iterable[RandomTable], faces: Faces) -> None:
        self._tables = {link_key(table.name): table for table in tables}
        self._faces, self._calls, self._length = CountedFaces(faces, Allowance()), 0, 0

    def on(self, table: RandomTable, callers: tuple[str, ...] = ()) -> tuple[str, str]:
        """How its die fell, and the row."""
        if len(callers) > DEEPEST:
            cause = "keeps calling itself" if table.name in callers else "is called too deep"
            raise Refused(f"“{table.name}” {cause}. Tables may be nested {DEEPEST} deep.")
        self._calls += 1
        require(self._calls <= MOST_CALLS, f"One roll may call at most {MOST_CALLS} tables.")
        rows = _rows(table.text)
        if rows.by_digits:
            total = 10 * self._faces.face(6) + self._faces.face(6)
        else:
            total = rolling.roll(str(rows.die), faces=self._faces).total
        self._length += len(row := rows.find(total))
        require(self._length <= TEXT_LIMIT, f"A result has at most {TEXT_LIMIT:,} characters.")
        filled = _CALL_OR_DICE.sub(lambda it: self._fill(it, (*callers, table.name)), row)
        return f"{rows.die}: {total}", filled

    def _fill(self, found: re.Match[str], callers: tuple[str, ...]) -> str:
        if not found[2]:
            return f"{found[0]} ({self._total(found[0], callers[-1])})"
        link = Link.of(found)
        if table := self._tables.get(link_key(link.name)):
            return self.on(table, callers)[1]
        is_a_roll = any(inline_rolls(found[0]))
        require(is_a_roll, f"“{callers[-1]}” calls “{link.name}”, but no table has that name.")
        return str(self._total(found[2], callers[-1]))

    def _total(self, dice: str, table: str) -> int:
        try:
            return rolling.roll(dice, faces=self._faces).total
        except DiceError as error:
            raise Refused(f"“{table}” cannot roll {dice[:40]}. {error}") from None


class RandomTables:
    def __init__(self, table: Table[Any], store: TableStore) -> None:
        self._table, self._store = table, store
        self._own: Records[RandomTable] = Records(store, "random table", RandomTable)

    def own(self, seat: Seat | None) -> list[RandomTable]:
        return list(self._own.values()) if not seat or seat.is_gm else []

    def seen_by(self, seat: Seat) -> list[RandomTable]:
        """One of the GM's own takes the place of a ready-made one of its name."""
        taken = {link_key(each.name) for each in self._own.values()}
        ready = [each for each in ready_made().values() if link_key(each.name) not in taken]
        return [*self._own.values(), *ready] if seat.is_gm else []

    def one(self, seat: Seat, table: str) -> RandomTable:
        self._require_gm(seat)
        if not (found := self._own.get(table) or ready_made().get(table)):
            raise Refused("There is no such random table.")
        return found

    def rows(self, table: RandomTable) -> Rows:
        return _rows(table.text)

    def add(self, seat: Seat, key: str, name: str, text: str) -> RandomTable:
        self._require_gm(seat)
        table = opaque_id("random table", key or self._table.new_key())
        if table not in self._own:
            self.add_all([_checked(table, name, text)])
        return self._own[table]

    def add_all(self, tables: Iterable[RandomTable]) -> None:
        """Each replaces any that has its id. If one cannot be rolled, none is added."""
        self._save({it.id: _checked(it.id, it.name, it.text) for it in tables})

    def change(self, seat: Seat, table: str, name: str, text: str) -> None:
        """The tables that call it follow a new name."""
        old, new = self.one(seat, table), _checked(table, name, text)
        require(table in self._own, "A ready-made table stays as it is. Save one of your own.")

        def renamed(link: Link) -> Link:
            is_old = link_key(link.name) == link_key(old.name) != link_key(new.name)
            return link._replace(name=linkable(new.name)) if is_old else link

        changed = {table: new}
        for each in (*(it for it in self._own.values() if it.id != table), new):
            if (text := relinked(each.text, renamed)) != each.text:
                changed[each.id] = _checked(each.id, each.name, text)
        self._save(changed)

    def _save(self, changed: Mapping[str, RandomTable]) -> None:
        tables, names = {**self._own, **changed}, set[str]()
        many = f"A table holds at most {RANDOM_TABLE_LIMIT:,} random tables."
        require(len(tables) <= RANDOM_TABLE_LIMIT, many)
        for each in tables.values():
            require(link_key(each.name) not in names, f"Another table is called “{each.name}”.")
            names.add(link_key(each.name))
        self._own.save_all(changed)

    def remove(self, seat: Seat, table: str) -> None:
        require(self.one(seat, table).id in self._own, "A ready-made table cannot be deleted.")
        self._own.save(table, None)

    def roll(self, seat: Seat, table: str, key: str, *, openly: bool) -> Line:
        """The result is the GM's alone, unless it is rolled openly."""
        found = self.one(seat, table)
        line = opaque_id("table roll", key or self._table.new_key())
        if not self._store.position_of(line):
            fell, row = Throw(self.seen_by(seat), self._table.dice).on(found)
            text, audience = f"rolls on {found.name} ({fell}): {row}", () if openly else (GM,)
            told = Line(id=line, text=text, speaker=seat.name, audience=audience)
            tell(self._table, self._store, told)
        position = self._store.position_of(line) or 0
        return self._store.story(seat, 1, after=position - 1, before=position + 1)[0].line

    def _require_gm(self, seat: Seat) -> None:
        require(seat.is_gm, f"Only the {self._table.game.gm_title} keeps random tables.")


def _checked(table: str, name: str, text: str) -> RandomTable:
    name = clean_text(name, "The table’s name", required=True)
    text = clean_text(text, "The table", long=True, limit=PAGE_LIMIT)
    _rows(text)
    return RandomTable(id=table, name=name, text=text)

"""Checking that each name in an outline means something, and spelling it as its owner does."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from tableside.engine import Refused, look_up, require
from tableside.engine.names import likeness
from tableside.files.adventures.format import (
    PARTY_START,
    Conditions,
    Effects,
    Encounter,
    Fault,
    FileAdventure,
    Npc,
    Outline,
    Place,
    Scene,
    Way,
)

GROUPS = ("party", "hero", "others", "fallen", "scene")  # what may follow an @, besides a name
SPEECH = re.compile(r"@([^:\n]{1,200}): (.+)", re.DOTALL)


class PageNames(NamedTuple):
    titles: Sequence[str]
    passages: Sequence[str]


def name_faults(outline: Outline, pages: PageNames | None = None) -> list[Fault]:
    """It respells the outline's names. Without `pages`, those of pages are taken on trust."""
    checking = _Checking(outline, pages)
    checking.check_all()
    return checking.faults


class _Checking:
    def __init__(self, outline: Outline, pages: PageNames | None) -> None:
        self._outline, self._pages, self.faults = outline, pages, list[Fault]()
        self._cast = [each.name for each in outline.cast]
        self._heroes = [each.name for each in outline.heroes]
        self._clocks = [each.name for each in outline.clocks]
        self._words = [word for _, effects in outline.effects() for word in effects.remember]

    @contextmanager
    def _at(self, *place: str | int) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.faults.append(Fault(place, str(refusal)))

    def _found(self, name: str, known: Iterable[str], what: str) -> str:
        require(len(self.faults) < 100, "There are more faults besides.")  # a miss is slow
        names = {each: each for each in known}
        return name if name in names else str(look_up(name, names, what))

    def _respell(self, place: Place, field: str, known: Sequence[str], what: str) -> None:
        holder = self._outline.at(place)
        given = getattr(holder, field)
        with self._at(*place, field):
            if isinstance(given, dict):
                given = {self._found(name, known, what): it for name, it in given.items()}
            elif isinstance(given, list):
                given = list(dict.fromkeys(self._found(name, known, what) for name in given))
            elif given:
                given = self._found(given, known, what)
            setattr(holder, field, given)

    def _require_distinct(self, things: Mapping[Place, str], taken: Iterable[str] = ()) -> None:
        seen = set(taken)
        for place, name in things.items():
            with self._at(*place):
                require(likeness(name) not in seen, f"The name “{name}” is taken.")
            seen.add(likeness(name))

    def _names_in(self, *place: str | int, field: str = "name") -> dict[Place, str]:
        things = enumerate(self._outline.at(place))
        return {(*place, at, field): getattr(each, field) for at, each in things}

    def check_all(self) -> None:
        outline = self._outline
        self._require_distinct(self._names_in("heroes") | self._names_in("cast"), GROUPS)
        self._require_distinct(self._names_in("scenes", field="title"))
        for kind in ("clocks", "tables", "endings"):
            self._require_distinct(self._names_in(kind))
        for kind in ("heroes", "cast"):
            for at in range(len(getattr(outline, kind))):
                self._person((kind, at))
        for at, scene in enumerate(outline.scenes):
            self._scene(("scenes", at), scene)
        self._moves((), "setup")
        for place, effects in outline.effects():
            self._effects(place, effects)
            self._shape(place, effects)
        del self.faults[101:]

    def _person(self, place: Place) -> None:
        person = self._outline.at(place)
        with self._at(*place):
            sources = [it for it in (person.like, person.new, person.export) if it]
            require(len(sources) < 2, "Give only one of `like`, `new` and `export`.")
            require(sources or isinstance(person, Npc), "A hero needs `like` or `new`.")
            require(person.new or not person.answers, "`answers` go with `new`.")
            if isinstance(person, Npc):
                require(person.count == 1 or not person.disguise, "A disguise fits only one.")
        for at in range(len(person.ties)):
            self._respell((*place, "ties", at), "to", self._heroes + self._cast, "character")

    def _scene(self, place: Place, scene: Scene) -> None:
        self._require_distinct(self._names_in(*place, "encounters"))
        for field in ("cast", "offstage"):
            self._respell(place, field, self._cast, "one in the cast")
        if scene.map:
            known = [PARTY_START, *self._cast]
            self._respell((*place, "map"), "starts", known, "one in the cast")

    def _effects(self, place: Place, effects: Effects) -> None:
        outline, cast = self._outline, self._cast
        scene = outline.at(place[:2]) if place[0] == "scenes" else Scene(title="Any")
        hidden = [*cast, *scene.covered, *self._clocks]
        disguised = [each.name for each in outline.cast if each.disguise]
        fields = [
            ("reveal", hidden, "NPC, hidden room or clock"),
            ("unmask", disguised, "one in disguise"),
            ("draw", [each.name for each in outline.tables], "random table"),
            ("turn", self._clocks, "clock"),
            ("leave", cast, "one in the cast"),
            ("encounter", [each.name for each in scene.encounters], "encounter in this scene"),
            ("go", [each.title for each in outline.scenes], "scene"),
            ("end", [each.name for each in outline.endings], "ending"),
        ]
        if self._pages:
            fields.append(("read", [*self._pages.passages], "read-aloud passage or secret"))
            fields.append(("give", [*self._pages.titles], "page"))
        if isinstance(effects, Conditions):
            facts = [*self._words, *self._clocks, *(f"@{name}" for name in self._heroes)]
            fields += [(it, facts, "remembered word, clock or @Hero") for it in ("needs", "unless")]
        for field, known, what in fields:
            if getattr(effects, field):
                self._respell(place, field, known, what)
        with self._at(*place, "tell"):
            effects.tell = "\n\n".join(map(self._paragraph, effects.tell.split("\n\n")))
        self._moves(place, "moves")
        if isinstance(effects, Way) and effects.roll:
            with self._at(*place, "roll"):
                effects.roll = self._mentions(effects.roll)

    def _paragraph(self, text: str) -> str:
        if not (found := SPEECH.fullmatch(text)):
            return text
        return f"@{self._found(found[1], self._cast, 'one in the cast')}: {found[2]}"

    def _moves(self, place: Place, field: str) -> None:
        moves = self._outline.at((*place, field))
        for at, move in enumerate(moves):
            with self._at(*place, field, at):
                require(isinstance(move.get("move"), str), 'Name the move, as in move = "reveal".')
                moves[at] = self._mentions(move)

    def _mentions(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._mentions, value))
        if isinstance(value, dict):
            return {self._mentions(key): self._mentions(it) for key, it in value.items()}
        if isinstance(value, str) and value.startswith("@"):
            return f"@{self._found(value[1:], [*GROUPS, *self._cast, *self._heroes], 'character')}"
        return value

    def _shape(self, place: Place, effects: Effects) -> None:
        holder = self._outline.at(place[:-2]) if place[-2] == "also" else effects
        with self._at(*place):
            leads = [it for it in (effects.encounter, effects.go, effects.end) if it]
            require(len(leads) < 2, "Give only one of `encounter`, `go` and `end`.")
            if place[0] == "endings":
                require(not leads, "An ending leads nowhere.")
            elif isinstance(holder, Encounter):
                require(not leads, "An encounter leads on by `won` and `lost`.")
                require(holder.moves, "An encounter needs `moves`, of which the last begins it.")
            elif isinstance(holder, Way):
                parts = (holder.roll is not None, bool(holder.success), bool(holder.failure))
                require(len(set(parts)) == 1, "`roll`, `success` and `failure` go together.")
                require(not (leads and parts[0]), "A roll leads on by `success` and `failure`.")


def require_playable(played: FileAdventure) -> None:
    """Of a table's export, which someone may have edited."""
    outline, run = played.outline, played.run
    for fault in name_faults(outline)[:1]:
        raise Refused(f"adventure.outline.{'.'.join(map(str, fault.place))}: {fault}")
    require(len(run.scenes) == len(outline.scenes), "adventure.run.scenes: it needs one a scene.")
    waits = {(), *(at for at, it in outline.effects() if _waits(it))}
    for mark in run.marks:
        scene, waiting = mark.position.scene, mark.position.waiting
        is_there = -1 <= scene < len(run.scenes) and waiting[:2] in ((), ("scenes", scene))
        fits = is_there and waiting in waits and (not mark.begun or "move" in mark.begun)
        require(fits, "adventure.run.marks: that is no place in the outline.")


def _waits(effects: Effects) -> bool:
    return isinstance(effects, Encounter) or (isinstance(effects, Way) and bool(effects.success))

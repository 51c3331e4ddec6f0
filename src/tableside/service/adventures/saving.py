"""A GM's prep as an adventure. Nothing that a player made, said or plays goes into it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import tomli_w

from tableside.engine import Character, Refused, Scene, Seat
from tableside.engine.names import likeness
from tableside.engine.roster import Cue
from tableside.files import character_file
from tableside.files.adventures.format import ADVENTURE_FORMAT, PARTY_START
from tableside.files.adventures.names import GROUPS
from tableside.files.adventures.reading import MAIN
from tableside.files.format import Holder
from tableside.files.maps.plans import to_plan
from tableside.files.pages.links import Link, link_key, relinked
from tableside.files.pages.vault import file_name
from tableside.service.journal.vaults import vault_of
from tableside.service.maps.painting import whole_picture
from tableside.service.tables.live import LiveTable

_ENDING = "The end"


def save_adventure(live: LiveTable, seat: Seat) -> bytes:
    """A zip. Its scenes lead one to the next, and start what was kept ready in them."""
    with live.lock:
        live.seating.require_gm(seat)
        files = _Saving(live).files()
    with ZipFile(written := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(f"{file_name(live.info.name)}/{path}", data)
    return written.getvalue()


def _distinct(names: Iterable[tuple[str, str]], taken: Iterable[str] = ()) -> dict[str, str]:
    """By id. A table may have two of a name, and an outline may not."""
    seen, found = set(taken), {}
    for key, first in names:
        first = first.lstrip("@").strip()[:190] or "Untitled"
        tries = (first if number == 1 else f"{first} ({number})" for number in range(1, 1000))
        found[key] = next(name for name in tries if likeness(name) not in seen)
        seen.add(likeness(found[key]))
    return found


def _filled(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: _filled(it) for key, it in value.items() if it is not None}
    return list(map(_filled, value)) if isinstance(value, list | tuple) else value


def _brief(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _toml(plain: dict[str, Any]) -> str:
    return tomli_w.dumps(_filled(plain), multiline_strings=True)


class _Saving:
    def __init__(self, live: LiveTable) -> None:
        self._live, self._state, self._gm = live, live.table.state, live.table.gm
        state, players = self._state, [it for it in live.table.seats.values() if not it.is_gm]
        npcs = (it for it in state.characters.values() if it.is_npc and not it.retired)
        self._cast = [it for it in npcs if not any(it.id in seat.characters for seat in players)]
        self._names = _distinct(((it.id, self._true(it).name) for it in self._cast), GROUPS)
        self._titles = _distinct((it.id, it.title) for it in state.scenes.values())
        self._files: dict[str, str | bytes] = {}

    def _true(self, npc: Character) -> Character:
        found: Character = self._state.characters.get(npc.disguise_of, npc)
        return found

    def files(self) -> dict[str, str | bytes]:
        live, stems = self._live, {}
        scenes = sorted(self._state.scenes.values(), key=lambda it: it.hidden)
        for number, scene in enumerate(scenes, 1):
            stems[scene.id] = stem = f"scenes/{number} {file_name(scene.title)[:60]}"
            later = [self._titles[it.id] for it in scenes[number : number + 1]]
            onward = {"go": later[0]} if later else {"end": _ENDING}
            self._files[f"{stem}.toml"] = _toml(self._scene(scene, onward))
        self._files["cast.toml"] = _toml({"cast": list(map(self._npc, self._cast))})
        clocks = live.clocks.seen_by(None)
        names = _distinct((it.id, it.name) for it in clocks)
        rules = self._state.house_rules
        main = _brief(
            format=ADVENTURE_FORMAT,
            game=live.game.key,
            title=live.info.name,
            setup=[{"move": "set_house_rule", "rule": rule, "on": True} for rule in rules],
            clocks=[{"name": names[it.id], "segments": it.segments} for it in clocks],
            tables=[{"name": it.name, "rows": it.text} for it in live.random_tables.own(None)],
            endings=[{"name": _ENDING}] if scenes else [],
        )
        self._add_pages(stems)
        return {MAIN: _toml(main), **self._files}

    def _add_pages(self, stems: dict[str, str]) -> None:
        """A scene's page takes the scene's title, and links to it follow."""
        vault = vault_of(self._live, self._gm, only_prep=True)
        by_title = {link_key(title): scene for scene, title in self._titles.items()}
        paths, retitled = [], {}
        for page in vault.pages:
            scene = page.scene or by_title.get(link_key(page.title), "")
            if stem := stems.pop(scene, ""):
                retitled[link_key(page.title)] = self._titles[scene]
            paths.append(stem or f"{page.folder}/{page.title}".lstrip("/"))

        def followed(link: Link) -> Link:
            return link.loose._replace(name=retitled.get(link_key(link.name), link.name))

        for page, path in zip(vault.pages, paths, strict=True):
            self._files[f"{path}.md"] = relinked(page.text, followed)
        self._files |= {path: picture.whole for path, picture in vault.pictures.items()}

    def _picture(self, holder: Holder, on: str) -> str:
        picture = self._live.pictures.on(holder, on)
        if not (picture and (data := self._live.pictures.blobs.read(picture.id))):
            return ""
        self._files[path := f"Pictures/{picture.id}.webp"] = data
        return path

    def _npc(self, npc: Character) -> dict[str, Any]:
        live, true = self._live, self._true(npc)
        texts = {it.key: text for it, text in live.notes.descriptions(self._gm, true.id).items()}
        export = character_file(live.table, npc.id).model_dump(mode="json", exclude_defaults=True)
        concept, seeming = (getattr(it, it.described_by, "")[:200] for it in (true, npc))
        guise = _brief(name=npc.name, concept=seeming, face=self._face(npc))
        return _brief(
            name=self._names[npc.id],
            concept=concept,
            face=self._face(true),
            about=texts.get("about"),
            secret=texts.get("secrets"),
            picture=self._picture("characters", true.id),
            disguise=guise if npc.disguise_of else None,
            export=export,
        )

    def _face(self, npc: Character) -> str:
        return self._live.faces.look(self._state, npc.id).seed

    def _scene(self, scene: Scene, onward: dict[str, str]) -> dict[str, Any]:
        present = [who for who in scene.present if who in self._names]
        hidden = [who for who in present if self._state.character(who).hidden]
        held = self._state.still_held(scene) if scene.hidden else hidden
        moves = [(cue.label, self._move(scene, key, cue)) for key, cue in scene.cues.items()]
        judged = [it for it in moves if it[1]["move"] in self._live.adventure.rules.encounters][:1]
        encounters = [{"name": name, "moves": it, "won": {}, "lost": {}} for name, it in judged]
        start = _brief(
            moves=[it[1] for it in moves if it not in judged],
            encounter=judged[0][0] if judged else "",
        )
        return _brief(
            title=self._titles[scene.id],
            place=scene.place,
            opening=scene.opening,
            picture=self._picture("scenes", scene.id),
            cast=[self._names[who] for who in present if who not in held],
            offstage=[self._names[who] for who in present if who in held],
            start=start,
            **self._map(scene),
            ways=[{"do": "Go on" if "go" in onward else "Bring it to an end", **onward}],
            encounters=encounters,
        )

    def _move(self, scene: Scene, key: str, cue: Cue) -> dict[str, Any]:
        move = dict(cue.payload)
        with suppress(Refused):  # with whoever has come or gone since it was prepared
            asked = {"move": "prepare", "scene": scene.id, "cue": key}
            for name, answer in self._live.table.offers(self._gm).preview(asked).answers.items():
                move |= {name.partition(".")[2]: answer} if name.count(".") == 1 else {}
        return dict(self._by_name(move))

    def _by_name(self, value: Any, hero: str = "@hero") -> Any:
        if isinstance(value, dict):
            return {self._by_name(key): self._by_name(it) for key, it in value.items()}
        if isinstance(value, list):
            named = [self._by_name(it, "@party") for it in value]
            return [it for at, it in enumerate(named) if it != "@party" or it not in named[:at]]
        if isinstance(value, str) and value in self._state.characters:
            return f"@{self._names[value]}" if value in self._names else hero
        return value

    def _map(self, scene: Scene) -> dict[str, Any]:
        if not (found := self._live.maps.get(scene.id)):
            return {}
        tokens = found.parts.tokens.items()
        own = {k: it for k, it in tokens if it.kind == "character" or it.by in ("", self._gm.id)}
        names = dict(self._starters(scene))
        try:
            plan = to_plan(found.head, found.parts.model_copy(update={"tokens": own}), names)
        except ValueError:
            raise Refused(f"The map of “{scene.title}” is too large or small in cells.") from None
        saved = {"map": plan.model_dump(exclude_defaults=True)}
        if found.head.picture:
            picture = whole_picture(self._live.maps.stored, found.head, None)
            self._files[path := f"Maps/{found.id}.webp"] = picture
            return {**saved, "map_picture": path}
        return saved

    def _starters(self, scene: Scene) -> Iterator[tuple[str, str]]:
        for who in scene.present:
            if who in self._names:
                yield who, self._names[who]
            elif not self._state.character(who).is_npc:
                yield who, PARTY_START

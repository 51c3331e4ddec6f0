"""Pages as plain data: adding them to a table's prep, and giving them back."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tableside.engine import GM, Seat, clean_text
from tableside.engine.play import opaque_id
from tableside.files.pages.links import Link, last_part, link_key, links_in, relinked
from tableside.files.pages.vault import PlainPage, Vault, clean_folder, file_name
from tableside.files.pictures import Encoded
from tableside.service.journal.notes import Note
from tableside.service.journal.pages import clean_page
from tableside.service.journal.reading import Reader, Target, picture_name
from tableside.service.stage.pictures import Picture
from tableside.service.tables.live import LiveTable

_SHELVES = {"shared": "Shared", "private": "Private", "gm": ""}
_MARKUP = re.compile(r"[\\`*_~\[\]<>&|#%]|^[-+=]|(?<=^\d)[.)]", re.MULTILINE)


class Added(NamedTuple):
    pages: list[str]  # their ids
    pictures: int
    left_out: list[str]


class _Paths:
    """Finds a file as Obsidian does: beside the page, from the top, or wherever that name is."""

    def __init__(self, targets: Iterable[Target]) -> None:
        self._by_path = {link_key(each.path): each for each in targets}
        self._by_name = defaultdict[str, list[Target]](list)
        for each in sorted(self._by_path.values(), key=lambda it: it.path.count("/")):
            self._by_name[last_part(each.name)].append(each)

    def find(self, name: str, folder: str) -> Target | None:
        for path in (f"{folder}/{name}", name):
            if found := self._by_path.get(link_key(posixpath.normpath(path).lstrip("/"))):
                return found
        alike = self._by_name.get(last_part(name), [])[:50]
        return next((it for it in alike if it.answers_to(name)), alike[0] if alike else None)


def add_vault(live: LiveTable, seat: Seat, vault: Vault, key: str = "") -> Added:
    """Add these as the GM's pages, all or none. Call it within `live.changing`.

    A link leads into the vault if it can, and otherwise to what the table already has, so add
    the cast, scenes, clocks and random tables first. A page that is there already is left alone.
    """
    live.notes.require_gm(seat)
    key, reader = key or live.table.new_key(), live.journal.reader(seat)
    notes = [_note(live, seat, page, f"{key} {at}") for at, page in enumerate(vault.pages)]
    there = {(it.folder, it.title): it for it in reader.stored.values() if it.audience == "gm"}
    new = []
    for note in notes:
        old = there.get((note.folder, note.title))
        if old and reader.plain(old).text == note.text:
            note.id = old.id
        elif note.id not in reader.stored:
            new.append(note)
    files = [
        Target("picture", opaque_id("picture", key, path), name, folder, GM)
        for path in vault.pictures
        for folder, _, name in [path.rpartition("/")]
    ]
    paths = _Paths([*(Target("page", it.id, it.title, it.folder, GM) for it in notes), *files])
    homes: dict[str, str] = {}  # the first page that shows each picture
    for note in new:
        note.text = relinked(note.text, _binder(paths, reader, note.folder))
        homes = {it.id: note.id for it in links_in(note.text) if it.kind == "picture"} | homes
    pictures = [(it.id, homes[it.id], vault.pictures[it.path]) for it in files if it.id in homes]
    live.pictures.require_room_for_all([encoded for _, _, encoded in pictures])
    with live.all_or_nothing():
        live.notes.add_all(seat, new)
        live.pictures.add_to_pages(seat, pictures)
    same = len(notes) - len(new)
    left_alone = [f"Left alone, as already in the journal: {same:,} of its pages."] if same else []
    return Added([note.id for note in new], len(pictures), [*vault.skipped, *left_alone])


def _note(live: LiveTable, seat: Seat, page: PlainPage, key: str) -> Note:
    note = live.notes.blank(seat, "gm", key)
    note.title, note.folder = clean_text(page.title, "Title"), clean_folder(page.folder)
    note.text, note.scene = clean_page(page.text), page.scene
    return note


def _binder(paths: _Paths, reader: Reader, folder: str) -> Callable[[Link], Link]:
    def bound(link: Link) -> Link:
        if not link.name.strip():
            return link.loose
        target = paths.find(link.name, folder) or reader.named(link.name)
        return target.bound(link) if target else link.loose._replace(owner=GM)

    return bound


def vault_of(live: LiveTable, seat: Seat, *, only_prep: bool = False) -> Vault:
    """The pages that a seat may read, under names that are fit for files. It takes the lock.

    `add_vault` takes what this gives. With `only_prep`, shared and private pages are left out.
    """
    with live.lock:
        reader = live.journal.reader(seat)
        seen = {each.id: each for each, _ in live.pictures.seen_by(seat)}
    notes = [it for it in reader.stored.values() if not only_prep or it.audience == "gm"]
    pages = [reader.page(note) for note in notes]
    paths = _file_paths(pages, seat)
    names = Counter(last_part(path) for path in paths.values())
    on_notes = {each.on: each for each in seen.values() if each.holder == "notes"}
    shown: dict[str, Picture] = {}

    def picture_link(picture: Picture, link: Link) -> Link:
        shown[picture.id] = picture
        return link.loose._replace(name=picture_name(picture.id))

    def by_file(link: Link) -> Link:
        if link.kind == "picture" and link.id in seen:
            return picture_link(seen[link.id], link)
        target, typed = reader.leads_to(link), reader.typed(link)
        if not target or not (path := paths.get(target.id)):
            return typed
        name = path.rpartition("/")[2] if names[last_part(path)] == 1 else path
        return typed if link_key(name) == link_key(typed.name) else typed._replace(name=name)

    plain = []
    for page in pages:
        text = relinked(page.text, by_file) if page.markdown else _MARKUP.sub(r"\\\g<0>", page.text)
        if picture := on_notes.get(page.id):
            text += f"\n\n{picture_link(picture, Link('', embeds=True))}\n"
        folder, _, title = paths[page.id].rpartition("/")
        plain.append(PlainPage(title, text, folder, page.scene))
    files = {f"Pictures/{picture_name(key)}": _encoded(live, it) for key, it in shown.items()}
    return Vault(plain, {path: it for path, it in files.items() if it.whole})


def _encoded(live: LiveTable, picture: Picture) -> Encoded:
    whole, preview = (live.pictures.blobs.read(picture.id, preview=it) for it in (False, True))
    return Encoded(whole or b"", preview or b"", picture.width, picture.height)


def _file_paths(pages: Sequence[Note], seat: Seat) -> dict[str, str]:
    """By each page's id. They differ even where letter case does not count."""
    paths, taken, copies = {}, set[str](), Counter[str]()
    for page in pages:
        shelf = "Handouts" if page.audience == "gm" and not seat.is_gm else _SHELVES[page.audience]
        folders = filter(None, [shelf, *page.folder.split("/")])
        path = first = "/".join(map(file_name, [*folders, page.title]))
        while link_key(path) in taken:
            copies[link_key(first)] += 1
            path = f"{first} {copies[link_key(first)] + 1}"
        taken.add(link_key(path))
        paths[page.id] = path
    return paths

"""One search across the story, notes and cast. The index catches up here, so moves pay nothing."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from hashlib import blake2s
from typing import Any, Literal, NamedTuple

from tableside.engine import Seat, State, Text, clean_text
from tableside.engine.seats import ONLOOKER
from tableside.service.live import LiveTable
from tableside.store import Bookmarks, Database, Passage, SearchIndex

MOST_FOUND = 40  # of story lines, and of everything else
_BATCH = 300  # few enough that other tables' moves hardly wait for the database
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # scripts in which a letter counts as a word
_WORD = re.compile(rf"(?=[^\W_])[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_TYPED_WORD = re.compile(rf"([{_UNSPACED}]|[^\s{_UNSPACED}’'/—-]+)")
_EXCERPT = 240

Kind = Literal["character", "scene", "note", "line"]


class Found(NamedTuple):
    kind: Kind
    id: str
    title: str
    text: str


def words_of(text: str) -> list[str]:
    """Without case or accents, and each only once."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(each for each in letters if unicodedata.category(each)[0] != "M")
    return list(dict.fromkeys(word[:40] for word in _WORD.findall(text.casefold()[:200_000])))


def highlighted(text: str, query: str) -> list[tuple[str, bool]]:
    """An excerpt around the first match, in pieces, each with whether it matches."""
    wanted = tuple(words_of(query))
    pieces = [
        (piece, any(word.startswith(wanted) for word in words_of(piece)))
        for piece in _TYPED_WORD.split(" ".join(text.split()))
    ]
    first = next((at for at, (_, matches) in enumerate(pieces) if matches), 0)
    start = max(0, first - 16)
    kept, length = [("…", False)] * bool(start), 0
    for piece, matches in pieces[start:]:
        if length > _EXCERPT:
            return [*kept, ("…", False)]
        kept.append((piece[:_EXCERPT], matches))
        length += len(piece)
    return kept


def search(database: Database, live: LiveTable, seat: Seat, query: str) -> list[Found]:
    """What has a word beginning with each of the query's: cast and notes, then the newest lines."""
    if not (words := words_of(clean_text(query, "The search"))[:12]):
        return []
    index, story = SearchIndex(database, live.info.id), Bookmarks(database, live.info.id)
    with live.lock:
        gm, notes = live.table.gm, live.notes
        public, secret = (list(_cast(live, each)) for each in (ONLOOKER, gm))
        written = [
            (note.reaches(seat), Found("note", note.id, note.title, note.text))
            for note in notes.seen_by(None)
        ]
    seen = [*(secret if seat.is_gm else public), *(note for mine, note in written if mine)]
    _index_texts(index, [*public, *secret, *(note for _, note in written)])
    while lines := story.lines_after(index.last_position(), None, _BATCH):
        index.add(
            Passage(words_of(f"{it.speaker} {it.text}"), position, audience=it.audience)
            for position, _, it in lines
        )
    keys = index.keys(words)
    found = [each for each in seen if _key(each) in keys][:MOST_FOUND]
    lines = story.lines_at(index.positions(words, seat, 2 * MOST_FOUND), seat)[::-1]
    with live.lock:
        kept = [each.line for each in lines if not live.is_undone(each)][:MOST_FOUND]
    return [*found, *(Found("line", line.id, line.speaker, line.text) for line in kept)]


def _cast(live: LiveTable, seat: Seat) -> Iterator[Found]:
    """The words on each sheet and scene, as this seat sees them."""
    view: State[Any] = live.table.view(seat)
    descriptions = live.notes.all_descriptions(seat)
    for who, character in view.characters.items():
        asks = view.correctable(who, live.table.gm)
        texts = [ask.default for ask in asks if isinstance(ask, Text) and ask.default]
        texts += descriptions.get(who, {}).values()
        yield Found("character", who, character.name, " · ".join(texts))
    for scene in view.scenes.values():
        yield Found("scene", scene.id, scene.title, f"{scene.place} {scene.opening}".strip())


def _key(each: Found) -> str:
    return blake2s(f"{each.title} {each.text}".encode(), digest_size=12).hexdigest()


def _index_texts(index: SearchIndex, texts: Sequence[Found]) -> None:
    wanted, known = {_key(each): each for each in texts}, index.keys()
    for keys in _batches(known - wanted.keys()):
        index.remove(keys)
    for keys in _batches(wanted.keys() - known):
        index.add(Passage(words_of(f"{wanted[k].title} {wanted[k].text}"), key=k) for k in keys)


def _batches(keys: set[str]) -> Iterator[list[str]]:
    ordered = sorted(keys)  # in one order, so that two searches cannot deadlock
    return (ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH))

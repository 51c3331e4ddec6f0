"""One search across the story, journal and cast.

What is not in the index yet is read as it is, so an answer is whole without waiting for it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from tableside.engine import Line, Seat, State, Text, clean_text
from tableside.engine.chronicle import Card
from tableside.engine.seats import ONLOOKER
from tableside.files.light_markdown import as_words
from tableside.files.pages.links import LINK, Link
from tableside.service.journal.reading import Reader
from tableside.service.maps.sight import Sight
from tableside.service.search.folding import UNSPACED, findable_words, finder, fold, words_of
from tableside.service.tables.live import LiveTable
from tableside.store import Bookmarks, Database, SearchIndex

MOST_FOUND = 40  # of story lines, and of everything else
_TYPED_WORD = re.compile(rf"([{UNSPACED}]|[^\s{UNSPACED}’'/—-]+)")
_EXCERPT = 240
_MARKS = re.compile(r"^[>#\s]+(?:\[![^\]\n]{1,40}\][-+]?)?|\*\*", re.MULTILINE)

Kind = Literal["character", "scene", "map", "note", "clock", "table", "roll", "rule", "line"]


class Found(NamedTuple):
    kind: Kind
    id: str
    title: str
    text: str


def highlighted(text: str, query: str) -> list[tuple[str, bool]]:
    """An excerpt around the first match, in pieces, each with whether it matches."""
    wanted = tuple(words_of(query))
    pieces = [
        (piece, any(word.startswith(wanted) for word in findable_words(piece)))
        for piece in _TYPED_WORD.split(" ".join(text.split()))
    ]
    first = next((at for at, (_, matches) in enumerate(pieces) if matches), 0)
    start = max(0, first - 16)
    kept, length = [("…", False)] if start else [], 0
    for piece, matches in pieces[start:]:
        if length > _EXCERPT:
            return [*kept, ("…", False)]
        kept.append((piece[:_EXCERPT], matches))
        length += len(piece)
    return kept


def search(database: Database, live: LiveTable, seat: Seat, query: str) -> list[Found]:
    """What has a word beginning with each of the query's: cast and pages, then the newest lines."""
    if not (words := words_of(clean_text(query, "The search"))[:12]):
        return []
    with live.lock:
        cast = list(_cast(live, seat if seat.is_gm else ONLOOKER))
        cast += _maps(live, seat)
        texts = chain(cast, _pages(live.journal.reader(seat), words), aids(live, seat))
    has_words = finder(words)
    found = [*islice((it for it in texts if has_words(f"{it.title} {it.text}")), MOST_FOUND)]
    index, story = SearchIndex(database, live.info.id), Bookmarks(database, live.info.id)
    positions = {*islice(_positions(index, story, seat, words), 2 * MOST_FOUND)}
    lines = story.lines_at(positions, seat)[::-1]
    with live.lock:
        kept = [each.line for each in lines if not live.is_undone(each)][:MOST_FOUND]
        found += _fiction(live, seat, has_words)
    return [*found, *map(_found_line, kept)]


def _pages(reader: Reader, wanted: Sequence[str]) -> Iterator[Found]:
    """A word is in a page's stored text, or else in the present name of what it links to."""

    def words(found: re.Match[str]) -> str:
        link = Link.of(found)
        return "" if link.kind == "picture" else link.words or reader.typed(link).name

    names = {it.id: fold(it.name) for it in reader.targets()}
    places = [(word, {key for key, name in names.items() if word in name}) for word in wanted]
    for note in reader.stored.values():
        stored = fold(f"{note.title} {note.text}")
        if not all(word in stored or reader.may_link(note, ids) for word, ids in places):
            continue
        page = reader.page(note)
        text = _MARKS.sub("", LINK.sub(words, page.text)) if page.markdown else page.text
        yield Found("note", page.id, page.title, text)


def aids(live: LiveTable, seat: Seat) -> list[Found]:
    clocks, rolls = live.clocks.seen_by(seat), live.saved_rolls.of(seat)
    return [
        *(Found("clock", it.id, it.name, f"{it.filled} of {it.segments}") for it in clocks),
        *(Found("table", it.id, it.name, it.text) for it in live.random_tables.own(seat)),
        *(Found("roll", it.name, it.name, it.roll) for it in rolls),
    ]


def _maps(live: LiveTable, seat: Seat) -> Iterator[Found]:
    view = live.table.view(seat)
    for scene in (it for it in view.scenes.values() if it.id in live.maps):
        if names := Sight(live.maps[scene.id], seat, view, live.table).names:
            yield Found("map", scene.id, scene.title, " · ".join(names))


def _fiction(live: LiveTable, seat: Seat, has_words: Callable[[str], object]) -> list[Found]:
    """What was written about rolls, newest first. Each leads to its roll's first line."""
    written = live.fictions.written.items()
    rolls = [roll for roll, it in written if has_words(f"{it.tries or ''} {it.happened}")]
    cards: list[Card] = []
    while rolls and len(cards) < MOST_FOUND:
        rolls, newest = rolls[:-MOST_FOUND], rolls[-MOST_FOUND:]
        cards += live.fictions.in_story(seat, newest)[::-1]
    return [Found("line", it.first, "", " ".join(it.sentences)) for it in cards[:MOST_FOUND]]


def _found_line(line: Line) -> Found:
    words = as_words(line.text) if line.markdown else line.text
    text = f"{words} · {line.place}" if line.place else words
    return Found("line", line.id, line.byline, text)


def _positions(
    index: SearchIndex, story: Bookmarks, seat: Seat, words: Sequence[str]
) -> Iterator[int]:
    """Of the lines that have these words, newest first."""
    has_words, unindexed = finder(words), story.texts_back_to(index.last_position(), seat)
    yield from (position for position, text in unindexed if has_words(text))
    yield from index.positions(words, seat, 2 * MOST_FOUND)


def _cast(live: LiveTable, seat: Seat) -> Iterator[Found]:
    """The words on each sheet and scene, as this seat sees them."""
    view: State[Any] = live.table.view(seat)
    descriptions = live.notes.all_descriptions(seat)
    for who, character in view.characters.items():
        asks = view.correctable(who, live.table.gm)
        texts = [ask.default for ask in asks if isinstance(ask, Text) and ask.default]
        texts += (character.lines_known or {}).values()
        texts += descriptions.get(who, {}).values()
        yield Found("character", who, character.name, " · ".join(texts))
    for scene in view.scenes.values():
        yield Found("scene", scene.id, scene.title, f"{scene.place} {scene.opening}".strip())

"""A player brings their own export to a table that was imported without its players' secrets.

The file is theirs to edit, so nothing in it is believed that they could not have written here.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tableside.engine import Line, Refused, Seat, clean_text, require
from tableside.files import FileLine, FileNote, TableFile
from tableside.files.format import PAGE_COUNT_LIMIT, STORED_PAGE_LIMIT
from tableside.files.pages.vault import clean_folder
from tableside.files.parsing import Source
from tableside.files.reading import ReadPicture, read_file, read_pictures
from tableside.service.journal.notes import NOTE_LIMIT
from tableside.service.stage.pictures import PRIVATE_LIMIT
from tableside.service.tables.live import LiveTable
from tableside.service.transfer.exports import every_line, one_import_at_a_time
from tableside.service.transfer.left_behind import Awaited
from tableside.service.transfer.seals import Place, Seals, key_of
from tableside.store import UNDONE, TableStore
from tableside.store.inserting import move_last_lines, together, unindex_after

LINE_LIMIT = 50_000  # for one seat


class BroughtBack(NamedTuple):
    notes: int
    pictures: int
    lines: int
    left_out: list[str]


class _Placed(NamedTuple):
    after: int  # a position at this table
    old_position: int
    line: FileLine


def require_awaited(live: LiveTable, seat: Seat) -> None:
    advice = (
        "If you sat at the old table, ask for that seat: the "
        f"{live.game.gm_title} presses its Renew link, under Seats."
    )
    with live.lock:
        require(seat.id in live.left_behind.seats, f"Nothing of this seat stayed behind. {advice}")


def bring_back(live: LiveTable, seat: Seat, source: Source) -> BroughtBack:
    """Bringing a file again adds only what is new."""
    require_awaited(live, seat)
    seals = Seals(key_of(live.database, live.info.id))
    with one_import_at_a_time:
        file = read_file(source)
        _require_own(file, seat)
        notes = [it for it in file.notes if (it.author, it.audience) == (seat.id, "private")]
        notes = [note for note in notes if not note.deleted]
        own = {note.id for note in notes}
        file.pictures = [
            it for it in file.pictures if it.holder in ("notes", "pages") and it.on in own
        ]
        del file.pictures[PRIVATE_LIMIT:]
        pictures, left_out = read_pictures(file)
        with live.changing(seat):
            awaited = live.left_behind.seats[seat.id].model_copy(deep=True)
            placed = _placed(live, seat, file, seals, awaited, left_out)
            notes = _new_notes(live, seat, notes, awaited)
            _store(live, seat, placed, notes, file, awaited)
            live.reload()
            put = _put_pictures(live, seat, pictures, seals, left_out)
    if placed:  # again, since another process may have indexed while that was not yet committed
        unindex_after(live.database, live.info.id, placed[0].after)
    return BroughtBack(len(notes), put, len(placed), left_out)


def _require_own(file: TableFile, seat: Seat) -> None:
    names = {each.id: each.name for each in file.seats}
    require(seat.id in names, f"This is an export of another table, “{file.name}”.")
    if file.seat not in ("", seat.id):
        raise Refused(f"This is {names.get(file.seat, 'another seat')}’s export. Bring your own.")


def _new_notes(
    live: LiveTable, seat: Seat, notes: list[FileNote], awaited: Awaited
) -> list[FileNote]:
    stored = live.store.records("note")
    taken = {*stored, *live.notes.deleted, *awaited.things}
    new = [note for note in notes if note.id not in taken]
    written = sum(each["author"] == seat.id for each in stored.values())
    room = written + len(new) <= NOTE_LIMIT and len(awaited.things) <= 2 * NOTE_LIMIT
    require(room or not new, f"A seat can write at most {NOTE_LIMIT:,} notes.")
    many = f"A table holds at most {PAGE_COUNT_LIMIT:,} pages."
    require(len(stored) + len(new) <= PAGE_COUNT_LIMIT or not new, many)
    for note in new:
        note.title = clean_text(note.title, "Title")
        note.text = clean_text(note.text, "Text", long=True, limit=STORED_PAGE_LIMIT)
        note.folder, note.scene, note.shown_to = clean_folder(note.folder), "", []
    return new


def _placed(
    live: LiveTable,
    seat: Seat,
    file: TableFile,
    seals: Seals,
    awaited: Awaited,
    left_out: list[str],
) -> list[_Placed]:
    """The lines that this table lacks and can believe, in their order."""
    positions = {it.line.id: it.position for it in every_line(live)}
    old = {at: old for it in live.left_behind.seats.values() for at, old in it.lines.items()}
    brought = {positions[line]: position for line, position in old.items() if line in positions}
    placed, doubted, last = list[_Placed](), 0, 0
    for line in file.lines:
        if line.id in positions:
            last = positions[line.id]
        elif line.audience and line.reaches(seat):
            place = seals.place_of(line, line.undone, line.seal) if awaited.sealed else None
            if not awaited.sealed and _could_say(live, seat, line):
                line, place = _as_said(line), Place("", 0)
            if place is None:
                doubted += 1
                continue
            after = positions.get(place.after, last)
            while after + 1 in brought and brought[after + 1] <= place.position:
                after += 1  # past what others have brought that came before it
            placed.append(_Placed(after, place.position, line))
            room = len(awaited.lines) + len(placed) <= LINE_LIMIT
            require(room, f"A seat can bring back at most {LINE_LIMIT:,} lines.")
    if doubted:
        left_out.append(_doubt(doubted, sealed=awaited.sealed))
    return sorted(placed, key=lambda it: it[:2])


def _could_say(live: LiveTable, seat: Seat, line: Line) -> bool:
    """With no seal to go by: their own whisper to another player, or a roll for nobody else."""
    others = set(line.audience) - {seat.id}
    whispered = line.kind == "chat" and len(others) == 1 and others <= live.table.seats.keys()
    alone = line.kind in ("chat", "roll", "odds") and not others
    return line.speaker == seat.name and not line.reaches(live.table.gm) and (whispered or alone)


def _as_said(line: FileLine) -> FileLine:
    kept = {"id", "at", "kind", "speaker", "audience", "session"}
    if line.kind != "chat":
        kept |= {"dice", "by_hand", "expression"}
    elif line.manner != "narration":
        kept |= {"manner", "markdown", "edited", "deleted"}
    text = clean_text(line.text, "A whisper", long=True)
    return FileLine(text=text, **{name: getattr(line, name) for name in kept})


def _doubt(count: int, *, sealed: bool) -> str:
    lines = "1 private line was" if count == 1 else f"{count:,} private lines were"
    if sealed:
        return f"{lines} left out, as edited or unsealed. Export again from the old table."
    return f"{lines} left out for want of a seal. A whisper comes back with its sender’s export."


def _store(
    live: LiveTable,
    seat: Seat,
    placed: list[_Placed],
    notes: list[FileNote],
    file: TableFile,
    awaited: Awaited,
) -> None:
    store = TableStore(live.database, live.info.id)  # the table's own must not change if this fails
    last = store.last_position
    store.room.for_lines(last, [it.line.bare for it in placed])
    awaited.things += [note.id for note in notes]
    awaited.lines |= {it.line.id: it.old_position for it in placed}
    with together(live.database):
        if placed:
            store.add_lines([(it.line.bare, UNDONE if it.line.undone else None) for it in placed])
            moved = move_last_lines(live.database, live.info.id, last, [it.after for it in placed])
            store.save_records("star", {k: moved(at) for k, at in store.records("star").items()})
            for key, hook in store.records("webhook").items():
                store.save_records("webhook", {key: hook | {"position": moved(hook["position"])}})
        store.save_records("note", {note.id: note.record for note in notes})
        if not awaited.times:
            store.save_records("draft", dict(_own_drafts(store, seat, file)))
        done = {"asking": False, "times": awaited.times + 1}
        store.save_records("awaited", {seat.id: awaited.model_dump() | done})


def _own_drafts(store: TableStore, seat: Seat, file: TableFile) -> Iterator[tuple[str, object]]:
    kept = store.records("draft")
    own = (key for key in file.drafts if key.startswith(f"{seat.id} ") and key not in kept)
    return ((key, file.drafts[key]) for key in own)


def _put(live: LiveTable, seat: Seat, read: ReadPicture) -> None:
    picture, encoded = read
    if picture.holder == "pages":  # the page's text names it by its id
        require(not live.pictures.blobs.read(picture.id, preview=True), "Its id is taken.")
        live.pictures.add_to_pages(seat, [(picture.id, picture.on, encoded)])
    else:
        live.pictures.put(seat, "notes", picture.on, encoded, picture.id, picture.caption)


def _put_pictures(
    live: LiveTable, seat: Seat, pictures: list[ReadPicture], seals: Seals, left_out: list[str]
) -> int:
    private = {note.id for note in live.notes.seen_by(seat) if note.audience == "private"}
    count = 0
    for each, encoded in pictures:
        key = each.id if each.holder == "pages" else each.on
        awaited, name = live.left_behind.seats[seat.id], f"picture on {key}"
        if name in awaited.things or each.on not in private or live.pictures.on(each.holder, key):
            continue
        is_sealed = awaited.sealed and each.seal == seals.of_picture(each.id, each.on)
        try:
            if not (is_sealed and live.pictures.put_back(each.id, each.on, each.holder)):
                _put(live, seat, (each, encoded))
        except Refused as refusal:
            left_out.append(f"A picture was left out. {refusal}")
        else:
            things = [*awaited.things, name]
            live.left_behind.seats.save(seat.id, awaited.model_copy(update={"things": things}))
            count += 1
    return count

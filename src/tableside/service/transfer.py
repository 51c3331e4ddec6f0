"""A served table, or one of its characters, to its export and back."""

from collections.abc import Callable
from typing import Any

from tableside import registry
from tableside.engine import Entry, Line, Seat
from tableside.engine.carrying import arrive
from tableside.files import (
    CharacterFile,
    FileNote,
    SafetyFile,
    TableFile,
    character_file,
    table_file,
)
from tableside.files.characters import ReadCharacter
from tableside.files.reading import ReadTable
from tableside.service.live import LiveTable
from tableside.store import UNDONE, TableStore


def export_table(live: LiveTable, seat: Seat | None = None) -> TableFile:
    """With a seat, only what that seat may see; with none, everything."""
    with live.lock:
        topics = live.safety.boundaries
        return table_file(
            live.table,
            live.info.name,
            ((each.line, live.is_undone(each)) for each in live.store.story(seat, None)),
            seat,
            notes=[FileNote(**dict(note)) for note in live.notes.seen_by(seat)],
            descriptions=live.notes.all_descriptions(seat),
            drafts=live.drafts.of(seat),
            safety=SafetyFile.model_validate(
                {"signals": list(live.safety.signals)}
                | {
                    f"{kind}s": [t for t in topics if topics[t] == kind]
                    for kind in ("line", "veil")
                }
            ),
        )


def fill_table(store: TableStore, read: ReadTable) -> None:
    """Write a file into an empty table's rows. Its history starts afresh; its story is whole."""
    file, safety = read.file, read.file.safety
    opening = Entry(number=0, seat="", key="", summary="The table is imported", final=True)
    store.append(opening, registry.game(file.game).save(read.state), None)
    told = [
        (Line(**{name: getattr(it, name) for name in Line.model_fields}), it) for it in file.lines
    ]
    store.add_lines([(line, UNDONE if it.undone else None) for line, it in told])
    records: dict[str, dict[str, Any]] = {
        "seat": {seat.id: seat.model_dump() for seat in file.seats},
        "note": {note.id: note.model_dump() for note in file.notes},
        "description": {
            f"{who} {field}": text
            for who, texts in sorted(file.descriptions.items())
            for field, text in sorted(texts.items())
        },
        "draft": dict(sorted(file.drafts.items())),
        "signal": dict.fromkeys(safety.signals, True),
        "boundary": dict.fromkeys(safety.veils, "veil") | dict.fromkeys(safety.lines, "line"),
    }
    for kind, values in records.items():
        store.save_records(kind, values)


def export_character(live: LiveTable, who: str, seat: Seat | None = None) -> CharacterFile:
    with live.lock:
        texts = live.notes.descriptions(seat or live.table.gm, who).items()
        descriptions = {field.key: text for field, text in texts if text}
        return character_file(live.table, who, seat, descriptions=descriptions)


def bring_in(
    live: LiveTable, seat: Seat, read: ReadCharacter, key: str, check: Callable[[str], None]
) -> str:
    """Add a character from a file, and return their id. Sent again, a key adds nobody more."""
    read.require_game(live.game)
    with live.changing(seat):
        who = arrive(live.table, seat, read.packed, key, check)
        live.notes.bring(who, read.file.descriptions)
        return who

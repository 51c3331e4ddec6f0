"""From a file to a table that is known to be sound."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from tableside.engine import TABLE, Game, Refused, Seat, Snapshot, State, require
from tableside.engine.roster import CHARACTER_LIMIT
from tableside.files.adventures.names import require_playable
from tableside.files.format import (
    FILE_LIMIT,
    LINE_COUNT_LIMIT,
    LINE_LIMIT,
    NOTE_COUNT_LIMIT,
    NOTES_LIMIT,
    RANDOM_TABLE_LIMIT,
    STORY_LIMIT,
    FileLine,
    FileNote,
    FilePicture,
    RandomTable,
    TableFile,
)
from tableside.files.json_reader import repeated
from tableside.files.lines import Lines
from tableside.files.maps.format import MAP_COUNT_LIMIT, FileMap, FileTile
from tableside.files.maps.reading import ReadMaps, read_maps
from tableside.files.maps.tiles import KEPT, SIDE
from tableside.files.order import in_order
from tableside.files.parsing import Budget, Source, at, game_named, parse_export
from tableside.files.pictures import (
    LARGEST,
    PICTURE_COUNT_LIMIT,
    TABLE_PICTURES_LIMIT,
    Encoded,
    from_export,
)
from tableside.files.sounds import sound_from_export
from tableside.files.upgrades import upgrade_table

M = TypeVar("M", bound=BaseModel)
ReadPicture = tuple[FilePicture, Encoded]


class ReadTable(NamedTuple):
    file: TableFile
    state: State[Any]
    pictures: Sequence[ReadPicture] = ()
    left_out: Sequence[str] = ()  # a sentence on each picture that could not be read
    maps: ReadMaps = ReadMaps()


def long_lists() -> dict[str, Budget]:
    story = Budget("lines of story and chat", LINE_COUNT_LIMIT, STORY_LIMIT)
    notes = Budget("notes and random tables", NOTE_COUNT_LIMIT, NOTES_LIMIT)
    as_base64 = TABLE_PICTURES_LIMIT * 4 // 3 + PICTURE_COUNT_LIMIT * 2048  # and their captions
    # Maps share the pictures' room.
    tiles = MAP_COUNT_LIMIT * (KEPT // SIDE) ** 2
    pictures = Budget("pictures and maps", PICTURE_COUNT_LIMIT + MAP_COUNT_LIMIT + tiles, as_base64)
    return {
        "story": story,
        "chat": story,
        "notes": notes,
        "random_tables": notes,
        **dict.fromkeys(("pictures", "maps", "map_tiles"), pictures),
    }


def read_table(source: Source) -> ReadTable:
    """Raises `Refused`, naming the cause and the place."""
    file = read_file(source)
    game = game_named(file.game)
    saved = json.dumps(in_order(file.state, file.order)).encode()
    with at("state.", f" Is this a table of {game.title}?"):
        state = game.load(Snapshot(file.state_version, saved))
    _check_state(game, state, next(seat for seat in file.seats if seat.is_gm))
    return ReadTable(file, state, *read_pictures(file, state), read_maps(file.maps, file.map_tiles))


def read_file(source: Source) -> TableFile:
    """With all checked but its state and its pictures' bytes."""
    plain, rows = parse_export(source, FILE_LIMIT, long_lists())
    advice = "Bring it in at a table, under More, or with `tableside import FILE --into TABLE_ID`."
    require("character" not in plain, f"This is one character, not a table. {advice}")
    with at(""):
        file = TableFile.model_validate(plain)
    file.notes = list(_each(FileNote, "notes", rows.pop("notes"), 4 * LINE_LIMIT))
    tables = rows.pop("random_tables")
    many = f"random_tables: over the limit of {RANDOM_TABLE_LIMIT:,}."
    require(len(tables) <= RANDOM_TABLE_LIMIT, many)
    file.random_tables = list(_each(RandomTable, "random_tables", tables, 2 * LINE_LIMIT))
    for key, most in (("pictures", PICTURE_COUNT_LIMIT), ("maps", MAP_COUNT_LIMIT)):
        require(len(rows[key]) <= most, f"The file is over the limit of {most:,} {key}.")
    file.pictures = list(_each(FilePicture, "pictures", rows.pop("pictures"), FILE_LIMIT))
    file.maps = list(_each(FileMap, "maps", rows.pop("maps"), FILE_LIMIT))
    file.map_tiles = list(_each(FileTile, "map_tiles", rows.pop("map_tiles"), 2 * LINE_LIMIT))
    private: dict[str, bool] = {}  # by each line's id
    file.story, file.chat = (_lines(key, rows.pop(key), private) for key in ("story", "chat"))
    _check_ids(file)
    _check_recap(file, private)
    if file.adventure:
        require_playable(file.adventure)
    upgrade_table(file)
    return file


def _each(model: type[M], place: str, rows: list[str], longest: int) -> Iterator[M]:
    for number, row in enumerate(rows):
        require(len(row) <= longest, f"{place}.{number}: over the limit of {longest >> 20} MB.")
        try:
            yield model.model_validate_json(row)
        except ValidationError:
            with at(f"{place}.{number}" + ("." if row.startswith("{") else ": ")):
                raise


def _lines(place: str, rows: list[str], private: dict[str, bool]) -> Lines:
    places = []
    for line in _each(FileLine, place, rows, LINE_LIMIT):
        require(line.id not in private, f"story: the id {line.id!r} is used twice.")
        private[line.id] = bool(line.audience)
        places.append(line.at)
    return Lines([rows[each] for each in sorted(range(len(rows)), key=places.__getitem__)])


def _check_recap(file: TableFile, private: dict[str, bool]) -> None:
    for place, named in (("stars", file.recap.stars), ("read", file.recap.read.values())):
        for line in named:
            require(line in private, f"recap.{place}: there is no line {line!r}.")
    for line in file.recap.stars:
        require(not private[line], f"recap.stars: the line {line!r} is private.")


def read_pictures(
    file: TableFile, state: State[Any] | None = None
) -> tuple[list[ReadPicture], list[str]]:
    """Those that can be read, and why the others cannot. The file's copies are let go."""
    read, left_out, size = [], [], 0
    for each in file.pictures:
        try:
            if each.holder == "sounds":
                read.append((each, sound_from_export(each.data)))
            else:
                read.append((each, from_export(each.data, LARGEST)))
            size += len(read[-1][1].whole)
        except Refused as refusal:
            left_out.append(f"{_called(each, file, state)} was left out. {refusal}")
        each.data = ""
        require(size <= TABLE_PICTURES_LIMIT, f"pictures: over {TABLE_PICTURES_LIMIT >> 20} MB.")
    return read, left_out


def _called(picture: FilePicture, file: TableFile, state: State[Any] | None) -> str:
    if picture.holder == "sounds":
        return "A scene's sound"
    caption = f" “{picture.caption}”" if picture.caption else ""
    if note := next((it for it in file.notes if it.id == picture.on), None):
        if state and note.audience == "private":  # a whole table's import, which its GM reads
            author = next((it.name for it in file.seats if it.id == note.author), "someone")
            return f"The picture on a private note of {author}’s"
        return f"The picture{caption} on the note “{note.title or 'Untitled'}”"
    if state and picture.on in state.characters:
        return f"The portrait of {state.name(picture.on)}"
    if state and picture.on in state.scenes:
        return f"The picture{caption} of the scene “{state.scenes[picture.on].title}”"
    return f"A picture{caption}"


def _check_ids(file: TableFile) -> None:
    require(sum(seat.is_gm for seat in file.seats) == 1, "seats: exactly one must be the GM's.")
    lists: dict[str, Any] = {"seats": file.seats, "notes": file.notes, "pictures": file.pictures}
    lists |= {"clocks": file.clocks, "random_tables": file.random_tables}
    for place, each in lists.items():
        twice = repeated(item.id for item in each)
        require(not twice, f"{place}: the id {twice!r} is used twice.")
    alone = (each for each in file.pictures if each.on and each.holder != "pages")
    twice = repeated(f"{each.holder} {each.on}" for each in alone)
    require(not twice, f"pictures: two are on {twice}.")


def _check_state(game: Game[Any], state: State[Any], gm: Seat) -> None:
    require(len(state.characters) <= CHARACTER_LIMIT, f"state.characters: over {CHARACTER_LIMIT}.")
    for field, things in (("characters", state.characters), ("scenes", state.scenes)):
        for key, each in things.items():
            require(key == each.id, f"state.{field}.{key}.id: it must be {key!r}.")
    for scene in state.scenes.values():
        for who in set(scene.present) - state.characters.keys():
            raise Refused(f"state.scenes.{scene.id}.present: there is no character {who!r}.")
    for rule in set(state.house_rules) - game.switches.keys():
        raise Refused(f"state.house_rules: {game.title} has none called {rule!r}.")
    check_values(state, TABLE, gm, "state")
    for who in state.characters:
        check_values(state, who, gm, f"state.characters.{who}")


def check_values(state: State[Any], subject: str, gm: Seat, place: str) -> None:
    """A value is legal if the GM could have corrected it to that."""
    try:
        asks = state.correctable(subject, gm)
    except (Refused, LookupError) as error:
        raise Refused(f"{place}: it names something that is not in the file ({error}).") from None
    for ask in asks:
        try:
            if ask.default not in (None, ""):
                ask.accept(ask.default)
        except Refused as refusal:
            raise Refused(f"{place}.{ask.name} is {ask.default!r}. {refusal}") from None

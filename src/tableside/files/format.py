"""The shape of an exported table. Its JSON Schema is published with the docs."""

from collections.abc import Iterator, Sequence
from heapq import merge
from typing import Annotated, Any, Literal

from pydantic import (
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    StringConstraints,
    model_serializer,
)

from tableside.engine import Line, Model, Name, Prose, Seat
from tableside.engine.chronicle import Fiction
from tableside.engine.seats import SEAT_LIMIT
from tableside.files.adventures.format import BotSeats, FileAdventure
from tableside.files.maps.format import FileMap, FileTile

FORMAT = 3
FILE_LIMIT = 500 * 1024 * 1024
# With its pictures, a file within these is within that.
LINE_COUNT_LIMIT, STORY_LIMIT = 1_000_000, 240 * 1024 * 1024
NOTE_COUNT_LIMIT, NOTES_LIMIT = 50_000, 30 * 1024 * 1024
REST_LIMIT = 25 * 1024 * 1024  # the state, sheets' text, drafts and so on
OBJECT_LIMIT = 60_000  # in the rest. Each can fail in many ways, and each error takes 1 KB
LINE_LIMIT = 1024 * 1024
UPLOAD_LIMIT = 40 * 1024 * 1024  # of a picture, or a character's file
PAGE_LIMIT, PAGE_COUNT_LIMIT = 100_000, 5000
STORED_PAGE_LIMIT = 300_000  # with where each of its links leads
CLOCK_LIMIT, MOST_SEGMENTS = 100, 24
RANDOM_TABLE_LIMIT = 1000
SAVED_ROLL_LIMIT = 20  # of one seat
STAR_LIMIT = 2000
HUES = 10  # the colours that a character can have
_OF_A_LINE = tuple(Line.model_fields)

Holder = Literal["characters", "scenes", "notes", "pages", "sounds", ""]
Id = Annotated[str, StringConstraints(pattern="^[a-z0-9_-]{1,64}$")]
Seal = Annotated[str, Field(description="In a player's export, proof that a secret is unaltered.")]


class SealedLine(Line):
    seal: Seal = ""


class FileLine(SealedLine):
    id: Id
    audience: tuple[Id, ...] = ()
    at: int = Field(description="Its place among the story and the chat together.")
    undone: bool = False

    @property
    def bare(self) -> Line:
        """As a table keeps it."""
        return Line(**{name: getattr(self, name) for name in _OF_A_LINE})


class FileSeat(Seat):
    id: Id


class FileNote(Model):
    id: Id
    author: Id
    audience: Literal["shared", "private", "gm"]
    title: Name = ""
    text: str = Field(
        default="",
        max_length=STORED_PAGE_LIMIT,
        description="In Markdown, a link may say where it leads: [[Inn{page:ID:}]].",
    )
    markdown: bool = Field(default=False, description="If not, its text is shown as it is.")
    folder: Name = ""
    scene: Id | Literal[""] = Field(default="", description="The scene that it opens with.")
    shown_to: list[Id] = Field(
        default=[], max_length=SEAT_LIMIT, description='As a handout: seats, or "everyone".'
    )
    deleted: bool = Field(default=False, description="It can still be restored.")
    hidden_as: Literal["", "private", "gm"] = Field(
        default="", description="Its audience before it was revealed."
    )

    @property
    def record(self) -> dict[str, Any]:
        """As a table keeps it."""
        return self.model_dump(exclude={"deleted", "hidden_as"})

    @model_serializer(mode="wrap")
    def _briefly(self, written: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        """A plain note must take no more room in a file than it was given at its table."""
        unused = ("markdown", "folder", "scene", "shown_to")
        return {name: it for name, it in written(self).items() if it or name not in unused}


class Clock(Model):
    id: Id
    name: Name
    segments: int = Field(default=4, ge=2, le=MOST_SEGMENTS)
    filled: int = Field(default=0, ge=0, le=MOST_SEGMENTS)
    hidden: bool = True
    scene: Id | Literal[""] = Field(default="", description="It shows only while this is open.")
    before: int | None = Field(
        default=None, ge=0, le=MOST_SEGMENTS, description="What an undo would put it back to."
    )


class RandomTable(Model):
    id: Id
    name: Name
    text: str = Field(max_length=PAGE_LIMIT, description="Its rows, as they were written.")


class SavedRoll(Model):
    name: Name
    roll: Name

    @property
    def command(self) -> str:
        """What to say in chat to roll it."""
        is_labelled = "#" in self.roll or "--" in self.roll or self.name == self.roll
        return f"/roll {self.roll}" if is_labelled else f"/roll {self.roll} # {self.name}"


class SafetyFile(Model):
    signals: list[Literal["x-card", "pause", "rewind", "fast-forward"]] = Field(default=[])
    lines: list[Name] = Field(default=[])
    veils: list[Name] = Field(default=[])


class Portrait(Model):
    caption: Name = ""
    data: str = Field(description="The picture, or a scene's sound, as base64.")


class FilePicture(Portrait):
    id: Id
    holder: Holder = Field(description="Empty if the seat that exported it may not know.")
    on: Id | Literal[""]
    shown: bool = Field(False, description="Everyone has been shown it.")
    up: bool = Field(False, description="It is being shown now.")
    seal: Seal = ""


class Crop(Model):
    model_config = ConfigDict(frozen=True)

    zoom: float = Field(default=1, ge=1, le=6)
    x: float = Field(default=0.5, ge=0, le=1, description="From the left edge to the right.")
    y: float = Field(default=0.2, ge=0, le=1, description="From the top to the bottom.")


class Face(Model):
    seed: Id | Literal[""] = Field(default="", description="Of the drawn face, if it is shuffled.")
    hue: int | None = Field(default=None, ge=0, lt=HUES, description="The colour, if it is chosen.")
    crop: Crop = Crop()


class RecapFile(Model):
    text: Prose = Field(default="", description="“Previously…”, as it was last edited.")
    covers: list[Id] = Field(default=[], description="The lines that were starred by then.")
    stars: list[Id] = Field(default=[], max_length=STAR_LIMIT)
    read: dict[Id, Id] = Field(default={}, description="The last line that each seat has read.")


class TableFile(Model):
    """A Tableside table. It holds no token, so it opens no seat."""

    format: int = Field(ge=1, description="The version of this format.")
    game: str
    name: Name
    seat: Id | Literal[""] = Field(default="", description="Who exported it; empty if it is whole.")
    left_behind: list[Id] = Field(
        default=[],
        max_length=SEAT_LIMIT,
        description="The seats whose private notes, pictures, whispers and hidden rolls, if they "
        "have any, are not in this file.",
    )
    seal_key: str = Field(
        default="",
        pattern="^[0-9a-f]{0,64}$",
        description="Checks the seals in players' exports, and is never in one.",
    )
    seats: list[FileSeat] = Field(max_length=SEAT_LIMIT)
    safety: SafetyFile
    notes: list[FileNote]
    clocks: list[Clock] = Field(default=[], max_length=CLOCK_LIMIT)
    random_tables: list[RandomTable] = Field(default=[])
    saved_rolls: dict[Id, Annotated[list[SavedRoll], Field(max_length=SAVED_ROLL_LIMIT)]] = Field(
        default={}, max_length=SEAT_LIMIT, description="By seat."
    )
    descriptions: dict[Id, dict[Id, Prose]] = Field({}, description="Sheets' text, by character.")
    faces: dict[Id, Face] = Field(default={}, description="Those that were changed, by character.")
    hidden_voices: dict[Id, Name] = Field(
        default={}, description="Who “A voice” was, by line. It is in no player’s export."
    )
    fiction: dict[Id, Fiction] = Field(default={}, description="What was written of each roll.")
    drafts: dict[str, dict[str, Any]] = Field({}, description="Half-filled forms.")
    state_version: int = Field(ge=1, description="The version of the game's own state.")
    state: dict[str, Any]
    order: dict[str, list[str]] = Field(
        {}, description="The order of the state's keys, by path, in case an editor sorts them."
    )
    story: Sequence[FileLine]
    chat: Sequence[FileLine]
    recap: RecapFile = RecapFile()
    pictures: list[FilePicture] = Field(default=[])
    maps: list[FileMap] = Field(default=[])
    map_tiles: list[FileTile] = Field(default=[])
    adventure: FileAdventure | None = Field(None, description="It is in no player’s export.")
    no_gm: BotSeats | None = None

    @property
    def lines(self) -> Iterator[FileLine]:
        """In order, as each list is once a file has been read or made."""
        return merge(self.story, self.chat, key=lambda line: line.at)


class CharacterFile(Model):
    """One character of a Tableside table, cut loose from everything else there."""

    format: int = Field(ge=1, description="The version of this format.")
    game: str
    state_version: int = Field(ge=1, description="The version of the game's own state.")
    character: dict[str, Any] = Field(description="The sheet, as the game's state holds it.")
    carried: dict[str, Any] = Field({}, description="Fields of the state that the sheet needs.")
    descriptions: dict[Id, Prose] = Field({}, description="The sheet's free text.")
    order: dict[str, list[str]] = Field(
        {}, description="The order of the sheet's keys, by path, in case an editor sorts them."
    )
    portrait: Portrait | None = None
    face: Face = Face()

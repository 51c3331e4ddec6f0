"""The story: what the table is told, line by line."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import model_validator

from tableside.engine.model import Model
from tableside.engine.seats import Seat
from tableside.engine.throws import TypedFace

LineKind = Literal["story", "heading", "opening", "chat", "roll", "odds", "safety", "undo"]
Manner = Literal["", "narration", "action", "aside"]  # the last two are /me and /ooc
Mark = Literal["", "high", "low", "dropped", "again", "capped"]


class ShownDie(Model):
    sides: int
    face: int
    mark: Mark = ""
    label: str = ""  # where the die came from, or what the mark means
    by_hand: bool = False  # a real die, whose face was typed in

    @model_validator(mode="before")
    @classmethod
    def _note_a_typed_face(cls, fields: Any) -> Any:
        is_typed = isinstance(fields, dict) and isinstance(fields.get("face"), TypedFace)
        return {**fields, "by_hand": True} if is_typed else fields


class Attempt(Model):
    """A roll, as the story knows it."""

    id: str
    who: str = ""  # the character who rolls
    title: str = ""  # "Ana attacks the ogre"
    intent: str = ""  # what they try, in their player's words


class Line(Model):
    id: str  # opaque, so that it tells nothing of the lines that a seat cannot see
    kind: LineKind = "story"
    text: str
    speaker: str = ""  # the name of the seat that typed it
    seat: str = ""  # that seat's id
    voice: str = ""  # the id of the character that it spoke as; never a hidden one
    voice_name: str = ""  # what the table knew them as then
    manner: Manner = ""
    markdown: bool = False  # its text is light Markdown
    edited: bool = False
    deleted: bool = False  # its text is then empty
    dice: tuple[tuple[ShownDie, ...], ...] = ()  # one row a side
    rule: str = ""  # the topic of the rules reference that "Why?" opens
    audience: tuple[str, ...] = ()  # seats, characters or GM; empty for everyone
    by_hand: bool = False
    expression: str = ""  # dice notation whose odds the line links to
    upshot: str = ""  # how something came out, in short, for "Previously…"
    roll: Attempt | None = None  # the one that it belongs to
    round: str = ""  # the title of the round that it belongs to
    outcome: str = ""  # how its roll came out, in plain words; a later line's replaces it
    change: str = ""  # what has changed, in short, for Story
    bookkeeping: bool = False
    session: int = 0  # the game session under way, or else the last
    scene: str = ""  # the id of the open scene that it belongs to; never a hidden one
    opens: Literal["", "session", "scene"] = ""  # what a heading is the start of
    place: str = ""  # where the scene that it opens is
    handout: str = ""  # the id of the page that it hands out

    @property
    def byline(self) -> str:
        """Who says it in the story: a character, or else the seat. Narration is nobody's."""
        return "" if self.manner == "narration" else self.voice_name or self.speaker

    @property
    def roll_id(self) -> str:
        """Dice that no game has claimed for a roll are a roll of their own."""
        has_dice = self.kind == "roll" or (self.kind == "story" and bool(self.dice))
        return self.roll.id if self.roll else self.id if has_dice and not self.bookkeeping else ""

    def reaches(self, seat: Seat) -> bool:
        return not self.audience or not seat.audiences.isdisjoint(self.audience)


def listed(words: Iterable[str], last: str = "and") -> str:
    """'Ana', 'Ana and Bo', 'Ana, Bo and Cy'."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final

"""Bottoms, Dolls, Extras and Obstacles."""

from collections.abc import Collection, Sequence
from typing import Literal, Self

from pydantic import Field

from tableside.plugin import Character, Model, Name, Option

Stat = Literal["strong", "smooth", "smart", "spirit"]
Track = Literal["angry", "alone", "anxious", "afraid"]

TRACK_OF: dict[Stat, Track] = {
    "strong": "angry",
    "smooth": "alone",
    "smart": "anxious",
    "spirit": "afraid",
}
STATS = tuple(TRACK_OF)
TRACKS = tuple(TRACK_OF.values())

POSITIVE = {"vibe": "Vibe", "skills": "Skills", "veil": "Tie to the veil", "goals": "Goal"}
NEGATIVE = {"type": "Type", "peeve": "Pet peeve", "insecurity": "Insecurity"}

# Steps from d4 that each length of task needs.
LENGTHS = {2: "Short: d8", 3: "Medium: d10", 4: "Medium: d12", 5: "Long: past d12"}


class Aspect(Model):
    name: Name
    die: int = Field(ge=4, le=12, multiple_of=2)


class Relationship(Model):
    """One way: how its holder feels about someone."""

    die: int = Field(default=4, ge=4, le=12, multiple_of=2)
    statement: Name = ""


class Person(Character):
    """A Bottom or a Doll: someone with Stats, stress and relationships."""

    kind: Literal["bottom", "doll"]
    description: Name = ""
    stats: dict[Stat, int]
    stress: dict[Track, int] = Field(default_factory=lambda: dict.fromkeys(TRACKS, 4))
    aspects: dict[str, Aspect]
    negatives: dict[str, Aspect]
    relationships: dict[str, Relationship] = Field(default_factory=dict)
    related: bool = False  # the starting relationships have been dealt
    drive: int = Field(default=0, ge=0)  # always 0 for a Doll, who spends the Top's
    overwhelmed_in: list[str] = Field(default_factory=list)  # scenes; "" is between scenes
    # Re-evaluations owed for being Overwhelmed: toward whom, or "" for a free choice.
    must_reevaluate: list[str] = Field(default_factory=list)

    described_by = "description"

    @property
    def is_npc(self) -> bool:
        return self.kind == "doll"

    @property
    def best_stat(self) -> Stat:
        return max(STATS, key=self.stats.__getitem__)

    @property
    def stressed_tracks(self) -> list[Track]:
        """The tracks above d4, worst first."""
        above = [track for track in TRACKS if self.stress[track] > 4]
        return sorted(above, key=lambda track: -self.stress[track])

    def to_overwhelm(self, track: Track) -> int:
        """The stress that would take a track past d12."""
        return (14 - self.stress[track]) // 2

    def overflows(self, track: Track | None, stress: int) -> bool:
        return track is not None and stress >= self.to_overwhelm(track)

    def public(self, known: Collection[str]) -> Self:
        if self.withheld:
            return self
        return self.showing(
            *("id", "name", "retired", "kind", "description", "stats", "stress", "aspects"),
            *("negatives", "related", "drive", "overwhelmed_in", "must_reevaluate"),
            relationships={who: link for who, link in self.relationships.items() if who in known},
        )

    def closed(self) -> Self:
        """An opponent rolls their stress dice and invokes their negative Aspects, so those stay."""
        plain = ("kind", "stress", "negatives", "overwhelmed_in")
        return self.withholding(*plain, stats=dict.fromkeys(STATS, 6), aspects={})


class Progress(Model):
    aim: Name = ""
    by: list[str] = Field(default_factory=list)  # empty: anyone without a track of their own
    needed: int = Field(ge=2, le=5)
    steps: int = Field(default=0, ge=0, le=5)

    @property
    def finished(self) -> bool:
        return self.steps >= self.needed

    @property
    def is_shared(self) -> bool:
        return len(self.by) != 1

    @property
    def left(self) -> int:
        return self.needed - self.steps


class Scenery(Character):
    """An Extra or an Obstacle: dice, and no feelings that the rules track."""

    kind: Literal["extra", "obstacle"]
    description: Name = ""
    dice: list[int]
    aspects: dict[str, Aspect] = Field(default_factory=dict)
    progress: list[Progress] = Field(default_factory=list)  # two or more make a race
    beaten_in: str | None = None  # the scene in which it lost its last roll, if it has no track

    described_by = "description"

    @property
    def is_npc(self) -> bool:
        return True

    @property
    def settled(self) -> bool:
        return any(track.finished for track in self.progress)

    @property
    def unclaimed(self) -> bool:
        """Still to be got past, and nobody has a track of their own on it."""
        return not any(track.by or track.finished for track in self.progress)

    def progress_of(self, who: str) -> Progress | None:
        """The track that this character's wins advance, until someone has finished."""
        own = [track for track in self.progress if who in track.by]
        shared = [track for track in self.progress if not track.by]
        return None if self.settled else next(iter(own + shared), None)

    def public(self, known: Collection[str]) -> Self:
        if self.withheld:
            return self
        return self.showing(
            "id", "name", "retired", "kind", "description", "dice", "aspects", "progress"
        )

    def closed(self) -> Self:
        return self.withholding("kind", "progress", dice=[8])


LENGTH_OPTIONS = [Option(steps, text) for steps, text in LENGTHS.items()]


def track_options(person: Person, tracks: Sequence[Track]) -> list[Option]:
    return [Option(track, track.title(), die=person.stress[track]) for track in tracks]

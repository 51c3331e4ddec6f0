"""A character's sheet. NPCs have the same one, mostly left blank."""

from typing import Annotated, Literal

from pydantic import Field

from tableside.plugin import Character, Model, Name, Prose

Stat = Literal["head", "hand", "heart", "home", "hurt", "hurry"]
Lifestyle = Literal["carefree", "eager", "wisened"]
Range = Literal["touching", "nearby", "ranged", "distant"]
Count = Annotated[int, Field(ge=0)]

STATS: dict[Stat, str] = {
    "head": "thinking, recall, machines",
    "hand": "athletics, deftness, stealth",
    "heart": "passion, empathy, improvising",
    "home": "care, grit, haggling, vigilance",
    "hurt": "violence",
    "hurry": "reflex and escape",
}
STAT_DICE = (10, 8, 8, 6, 6, 4)
LIFESTYLES: dict[Lifestyle, tuple[Stat, Stat]] = {
    "carefree": ("heart", "hurry"),
    "eager": ("hand", "hurt"),
    "wisened": ("head", "home"),
}
RANGES: tuple[Range, ...] = ("touching", "nearby", "ranged", "distant")
WOUNDS = ("minor", "serious", "grave")
WOUND_HINTS = ("a passing advantage", "needs medical care", "needs help now, or a miracle")
TOP_LIFESTYLE = 3
FIRST_RANK, TOP_RANK = 2, 5
INSURANCE_PRICE = 3
LIST_LIMIT = 100


class Item(Model):
    name: Name
    ranges: list[Range] = Field(default_factory=list)  # a weapon has at least one
    trained: bool = False


class Wound(Model):
    text: Name = ""
    severity: int = Field(ge=0, le=2)
    tended: bool = False
    passes_with: str | None = None  # the scene in which a Contest left this minor wound

    @property
    def title(self) -> str:
        return f"{WOUNDS[self.severity]} wound{f' ({self.text})' if self.text else ''}"


class Status(Model):
    text: Name
    modifier: int = 0


class Person(Character):
    npc: bool = False
    concept: Name = ""
    stats: dict[Stat, int]
    lifestyle: Lifestyle | None = None  # the one that they live, or are growing into
    lifestyles: dict[Lifestyle, Count] = Field(default_factory=lambda: dict.fromkeys(LIFESTYLES, 0))
    backstory: Prose = ""
    skills: list[Name] = Field(default_factory=list)
    hero: Name = ""
    abilities: dict[str, int] = Field(default_factory=dict)  # the rank matters if it scales
    items: dict[str, Item] = Field(default_factory=dict)
    blessings: Count = 0
    inspirations: Count = 0
    level_ups: Count = 0
    donated: Count = 0  # Blessings given to sacred places, toward a boon
    insurance_price: Count = INSURANCE_PRICE
    uncool: bool = False
    dead: bool = False
    unprepared: bool = False  # failed to come prepared, and may not try again yet
    wounds: dict[str, Wound] = Field(default_factory=dict)
    statuses: dict[str, Status] = Field(default_factory=dict)
    used_in_scene: dict[str, list[str]] = Field(default_factory=dict)
    used_in_session: list[str] = Field(default_factory=list)

    described_by = "concept"

    @property
    def is_npc(self) -> bool:
        return self.npc

    @property
    def can_act(self) -> bool:
        return self.in_play and not self.dead

    @property
    def old_lifestyle(self) -> Lifestyle | None:
        """The one that they are part-way out of."""
        return next(
            (key for key, n in self.lifestyles.items() if n and key != self.lifestyle), None
        )

    @property
    def weapons(self) -> dict[str, Item]:
        return {key: item for key, item in self.items.items() if item.ranges}

    @property
    def needs_tending(self) -> bool:
        return any(not each.tended for each in self.wounds.values())

    def passing_wounds(self, scene: str) -> list[str]:
        return [key for key, each in self.wounds.items() if each.passes_with == scene]

    def lifestyle_for(self, stat: Stat) -> tuple[Lifestyle, int]:
        """The Lifestyle that favours a Stat, and this character's bonus from it."""
        key = next(key for key, stats in LIFESTYLES.items() if stat in stats)
        return key, self.lifestyles[key]

    def has(self, ability: str) -> bool:
        return ability in self.abilities


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"

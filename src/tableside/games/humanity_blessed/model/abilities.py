"""What a sheet says of an Ability. `rules/abilities/` defines each, with what it does."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal, NamedTuple

from tableside.games.humanity_blessed.model.characters import Owned, Person
from tableside.games.humanity_blessed.model.prices import EPIC_WORTH, Price
from tableside.games.humanity_blessed.model.world import World

# When an Ability can be used: from the sheet, at a stage of a roll, or at a step of a round.
Timing = Literal[
    "sheet",
    "squaring",
    "rolling",
    "guarding",
    "reacting",
    "answering",
    "parked",
    "adjusting",
    "occasion",
]
Span = Literal["scene", "Endeavor", "session"]

ENTRIES: dict[str, "AbilityEntry"] = {}


class Limit(NamedTuple):
    times: int
    per: Span

    def __str__(self) -> str:
        return f"{'once' if self.times == 1 else 'twice'} per {self.per}"


class AbilityEntry:
    key: ClassVar[str]
    name: ClassVar[str]
    text: ClassVar[str]
    starter: ClassVar[bool] = False
    extends: ClassVar[str] = ""
    for_sale: ClassVar[bool] = True  # to players, in the Session Shop
    recharge: ClassVar[int] = 0  # the worth of the die that it takes
    limit: ClassVar[Limit | None] = None
    keeps_for: ClassVar[Span | None] = None  # how long it keeps what it has stored
    epic: ClassVar[bool] = False
    tag: ClassVar[str] = ""  # what must be true in the fiction, as a tag on the roll
    wards: ClassVar[bool] = False  # it protects against its X: a Stat, or a tag on the attack
    more_buttons: ClassVar[int] = 0  # muddle buttons that its owner may press in a round
    narrated: ClassVar[bool] = False  # its effect is in the story alone
    suits_summons: ClassVar[bool] = False
    moments: ClassVar[Sequence[Timing]] = ()

    def title(self, owned: Owned) -> str:
        return self.name

    @property
    def terms_of_use(self) -> str:
        """What it costs, for someone who is choosing it."""
        price = self.price(Owned())
        terms = [
            f"recharges for {price}" if price else "",
            f"needs a pool worth {EPIC_WORTH}" if self.epic else "",
            str(self.limit or ""),
        ]
        return (", ".join(filter(None, terms)) or "needs no recharge").capitalize()

    def price(self, owned: Owned) -> Price | None:
        """What a recharge costs, if it needs one."""
        return Price(1, self.recharge) if self.recharge else None

    def status(self, state: World, owned: Owned) -> str:
        """Anything that it is keeping track of, for the sheet."""
        return ""


def entry_of(key: str) -> AbilityEntry:
    """A sheet may hold one Ability twice, as `resistance:fire` and `resistance:hurt`."""
    return ENTRIES[key.partition(":")[0]]


def on_sheet(person: Person) -> Iterator[tuple[AbilityEntry, Owned]]:
    return ((entry_of(key), owned) for key, owned in person.abilities.items())

"""The Session Shop, and the free adjustments that come with its upgrades."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from pydantic import Field

from tableside.games.humanity_blessed.model import upgrades
from tableside.games.humanity_blessed.model.abilities import AbilityEntry
from tableside.games.humanity_blessed.model.catalogue import CATALOGUE
from tableside.games.humanity_blessed.model.characters import MOST_TOUCHSTONES, Owned, Person
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.moves.bases import OnPerson
from tableside.games.humanity_blessed.rules import shop
from tableside.games.humanity_blessed.rules.ability import ABILITIES
from tableside.games.humanity_blessed.rules.blessings import Payment
from tableside.games.humanity_blessed.rules.play import Play
from tableside.plugin import Ask, Choice, Offer, Option, Refused, Seat, Text, listed, require

_LATER = "It arrives when the next session ends."


class _Upgrade(OnPerson):
    label: ClassVar[str]
    hint: ClassVar[str] = ""
    pay: list[str] = Field(default_factory=list)

    def asks(self, view: State, person: Person) -> list[Ask]:
        raise NotImplementedError

    def deliver(self, state: State, person: Person) -> str:
        raise NotImplementedError

    def _payment(self, state: State) -> Payment:
        person = state.character(self.who)
        if person.is_npc or not (price := upgrades.price(state, person)):
            raise Refused("The Shop opens to players when a session ends.")
        return Payment(person, price, self.pay)

    def offer(self, view: State, seat: Seat) -> Offer:
        payment = self._payment(view)
        asks = [*(payment.ask() if payment.price.dice else []), *self.asks(view, payment.person)]
        cost = payment.cost or ("Free" if payment.person.upgrades.free else "Free, to catch up")
        return Offer(
            self.label, asks, cost=cost, hint=self.hint, warning=payment.warning, verb="Take it"
        )

    def apply(self, play: Play) -> None:
        payment = self._payment(play.state)
        payment.make()
        shop.charge(play.state, payment.person)
        play.say(f"{payment.person.name} {self.deliver(play.state, payment.person)}.", rule="shop")


def _resizing(state: State, person: Person, sizes: int) -> list[Option]:
    """The Stats that could get one size better, or worse. Haunted gets better by shrinking."""
    options = []
    haunted = ["haunted"] if state.added_stat == "haunted" else []
    for stat in state.raisable_stats + haunted:
        now = state.die(person.id, stat).sides
        if 4 <= (then := now + 2 * sizes * (-1 if stat == "haunted" else 1)) <= 10:
            options.append(Option(stat, state.stat_name(stat), f"d{now} to d{then}", then))
    return options


def _resize(state: State, person: Person, stat: str, sizes: int) -> str:
    person.stats[stat] = next(o.die for o in _resizing(state, person, sizes) if o.value == stat)
    person.upgrades.history_edits += stat == "history"
    return f"{state.stat_name(stat)} to d{person.stats[stat]}"


class UpgradeStat(_Upgrade):
    label, hint = "A Stat", "Its die grows one size."
    stat: str = ""

    def asks(self, view: State, person: Person) -> list[Ask]:
        most, options = upgrades.MOST_STAT_UPGRADES, _resizing(view, person, 1)
        require(person.upgrades.stats < most and options, f"Stats upgrade {most} times, up to d10.")
        return [Choice("stat", "Stat", options, submits=True)]

    def deliver(self, state: State, person: Person) -> str:
        person.upgrades.stats += 1
        person.upgrades.stat_shifts += 1
        return f"upgrades {_resize(state, person, self.stat, 1)}"


def _ability_options(abilities: Sequence[AbilityEntry]) -> list[Option]:
    return [Option(each.key, each.name, each.text, cost=each.terms_of_use) for each in abilities]


class UpgradeAbility(_Upgrade):
    label, hint = "An Ability", _LATER
    ability: str = ""

    def asks(self, view: State, person: Person) -> list[Ask]:
        found = upgrades.learnable(upgrades.bought_abilities(view, person))
        require(found, "They have all the Abilities that the limit allows.")
        return [Choice("ability", "Ability", _ability_options(found), browse=True)]

    def deliver(self, state: State, person: Person) -> str:
        person.upgrades.abilities_due.append(self.ability)
        return f"will have {ABILITIES[self.ability].name} when the next session ends"


def _ask_edit(person: Person, name: str, adding: int, *, required: bool) -> list[Ask]:
    options = [Option(n, f"Replace “{text}”") for n, text in enumerate(person.touchstones)]
    if len(person.touchstones) + adding < MOST_TOUCHSTONES:
        options.insert(0, Option(-1, "Add it"))
    label = "New touchstone" if required else "A second, if you like"
    return [
        Text(f"texts.{name}", label, required=required, suggestions=CATALOGUE.touchstones),
        Choice(f"places.{name}", "Where", options, leads=True),
    ]


def _edit(person: Person, texts: Mapping[str, str], places: Mapping[str, int]) -> str:
    for name, text in texts.items():
        if text and places[name] < 0:
            person.touchstones.append(text)
        elif text:
            person.touchstones[places[name]] = text
    return f"writes {listed(f'“{text}”' for text in texts.values() if text)} into their History"


class UpgradeHistory(_Upgrade):
    label, hint = "History", "Add or change two touchstones."
    texts: dict[str, str] = Field(default_factory=dict)
    places: dict[str, int] = Field(default_factory=dict)

    def asks(self, view: State, person: Person) -> list[Ask]:
        adding = self.places.get("first", -1) < 0
        first = _ask_edit(person, "first", 0, required=True)
        return first + _ask_edit(person, "second", adding, required=False)

    def deliver(self, state: State, person: Person) -> str:
        return _edit(person, self.texts, self.places)


class UpgradeLifestyle(_Upgrade):
    label, hint = "A Lifestyle", f"Sparks with its Stats get aid. {_LATER}"
    lifestyle: str = ""
    values: str = ""
    moved: str = ""

    def asks(self, view: State, person: Person) -> list[Ask]:
        require(not person.upgrades.lifestyle_due, "One change of Lifestyle is on its way already.")
        options = [_lifestyle_option(view, key) for key in upgrades.lifestyles(person)]
        values = [Option(key, each.name) for key, each in CATALOGUE.values.items()]
        asks: list[Ask] = [
            Choice("lifestyle", "Lifestyle", options, leads=True),
            Choice("values", "Value System", values, default=person.values),
        ]
        if view.added_stat in view.stats:
            stats = CATALOGUE.lifestyles[self.lifestyle or str(options[0].value)].overcharges
            moves = [
                Option(stat, f"In place of {stat.title()}") for stat in stats if stat != "history"
            ]
            asks.append(
                Choice("moved", f"Overcharge {view.added_name}", [Option("", "No"), *moves])
            )
        return asks

    def deliver(self, state: State, person: Person) -> str:
        account, stats = person.upgrades, CATALOGUE.lifestyles[self.lifestyle].overcharges
        account.lifestyle_due, account.values_due = self.lifestyle, self.values
        account.overcharges_due = [state.added_stat if s == self.moved else s for s in stats]
        return f"will be {self.lifestyle.title()} when the next session ends"


def _lifestyle_option(view: State, key: str) -> Option:
    each = CATALOGUE.lifestyles[key]
    notes = [each.about]
    if each.overcharges:
        notes.append(f"Overcharges {listed(map(str.title, each.overcharges))}")
    if view.values and key in CATALOGUE.values[view.values].suits:
        notes.append("Suits this setting")
    return Option(key, key.title(), ". ".join(notes))


class UpgradeItem(_Upgrade):
    label, hint = "An item", "It will give +1 in aid."
    item: str = ""

    def asks(self, view: State, person: Person) -> list[Ask]:
        options = [Option(key, item.name) for key, item in person.items.items() if not item.aid]
        require(options, "They have no mundane item.")
        return [Choice("item", "Item", options, submits=True)]

    def deliver(self, state: State, person: Person) -> str:
        person.items[self.item].aid = 1
        return f"improves “{person.items[self.item].name}”, which now gives +1 in aid"


class ShiftStat(OnPerson):
    down: str = ""
    up: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.character(self.who)
        require(person.upgrades.stat_shifts, "This comes free with a Stat Upgrade.")
        ups = _resizing(view, person, 1)
        downs = [d for d in _resizing(view, person, -1) if any(u.value != d.value for u in ups)]
        require(downs, "No size can move.")
        others = [each for each in ups if each.value != (self.down or downs[0].value)]
        asks = [Choice("down", "Lower", downs, leads=True), Choice("up", "Raise", others)]
        return Offer("Move a size between Stats", asks, cost="Free", verb="Move it")

    def apply(self, play: Play) -> None:
        state, person = play.state, play.state.character(self.who)
        person.upgrades.stat_shifts -= 1
        changes = _resize(state, person, self.down, -1), _resize(state, person, self.up, 1)
        play.say(f"{person.name} moves {listed(changes)}.", rule="shop")


class SwapAbility(OnPerson):
    old: str = ""
    new: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.character(self.who)
        require(person.upgrades.ability_swaps, "This comes free when a new Ability arrives.")
        keys = upgrades.bought_abilities(view, person)
        extended = {ABILITIES[key].extends for key in keys}
        swaps = {
            old: [new for new in upgrades.learnable(set(keys) - {old}) if new.key != old]
            for old in keys
            if old in person.abilities and old not in extended
        }
        olds = [ABILITIES[old] for old, news in swaps.items() if news]
        require(olds, "No Ability can be swapped.")
        asks = [
            Choice("old", "Give up", _ability_options(olds), leads=True),
            Choice("new", "For", _ability_options(swaps[self.old or olds[0].key]), browse=True),
        ]
        return Offer("Swap an Ability", asks, cost="Free", verb="Swap")

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        person.upgrades.ability_swaps -= 1
        del person.abilities[self.old]
        person.abilities[self.new] = Owned()
        names = ABILITIES[self.old].name, ABILITIES[self.new].name
        play.say(f"{person.name} swaps {names[0]} for {names[1]}.", rule="shop")


class EditHistory(OnPerson):
    texts: dict[str, str] = Field(default_factory=dict)
    places: dict[str, int] = Field(default_factory=dict)

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.character(self.who)
        require(person.upgrades.history_edits, "This comes free when the History die changes.")
        asks = _ask_edit(person, "first", 0, required=True)
        return Offer("Change one touchstone", asks, cost="Free", verb="Write it")

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        person.upgrades.history_edits -= 1
        play.say(f"{person.name} {_edit(person, self.texts, self.places)}.", rule="shop")


MOVES = (
    UpgradeStat,
    UpgradeAbility,
    UpgradeHistory,
    UpgradeLifestyle,
    UpgradeItem,
    ShiftStat,
    SwapAbility,
    EditHistory,
)

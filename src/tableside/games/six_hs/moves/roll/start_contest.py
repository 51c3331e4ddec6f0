"""Starting a Contest."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from pydantic import Field

from tableside.games.six_hs.dice.judge import TARGETS
from tableside.games.six_hs.model.characters import STATS, Person, Stat
from tableside.games.six_hs.model.chase import Chase
from tableside.games.six_hs.model.parts import Part
from tableside.games.six_hs.model.roll import MOST_A_SIDE
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.moves.subjects import (
    INTENT,
    ByPerson,
    people,
    require_free,
    require_room,
    stat_options,
)
from tableside.games.six_hs.rules import odds
from tableside.games.six_hs.rules.chases import as_planned
from tableside.games.six_hs.rules.play import Play
from tableside.games.six_hs.rules.roll.start import contest_parts, open_contest
from tableside.plugin import Ask, Choice, Choices, Later, Offer, Option, Seat, require
from tableside.plugin.odds import percent

_KINDS = [
    Option("single", "One on one"),
    Option("mutual", "Both attack"),
    Option("group", "Groups"),
]


def approaches(
    view: State,
    options: list[Option],
    attackers: Sequence[str],
    defenders: Sequence[str],
    chase: Chase | None = None,
) -> Iterable[Option]:
    """Each Stat, with the Attackers' chance once there is someone to attack."""
    for option in options:
        stat = cast("Stat", option.value)
        hint = "violent, against Hurry" if stat == "hurt" else option.hint
        if all(defenders):
            attack, defence = contest_parts(view, attackers, defenders, stat)
            if chase:
                as_planned(view, chase, [*attack, *defence])
            hint = ": ".join(filter(None, (_chances(view, attack, defence), hint)))
        yield replace(option, hint=hint)


def _chances(view: State, attack: list[Part], defence: list[Part]) -> str:
    if odds.is_unknown(view, [*attack, *defence]):
        chance = odds.by_target(view, attack).get("Medium")
        return "" if chance is None else f"{percent(chance)} to reach {TARGETS['Medium']}"
    return f"{percent(odds.beating(view, attack, defence))} to win"


def _opponents(whos: Iterable[Person]) -> list[Option]:
    return [Option(each.id, each.name, _worst_wound(each)) for each in whos]


def _worst_wound(person: Person) -> str:
    worst = max(person.wounds.values(), key=lambda each: each.severity, default=None)
    return worst.title if worst else ""


class StartContest(ByPerson):
    kind: str = ""
    against: str = ""
    allies: list[str] = Field(default_factory=list)
    others: list[str] = Field(default_factory=list)
    intent: str = ""
    stat: Stat = "hurt"

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.actor(self.who, seat)
        require_free(view, person)
        require_room(view, 2)
        require(len(view.living) > 1, "Nobody else is here.")
        deed = f"contests {view.name(self.against)}" if self.against else "starts a Contest"
        return Offer(f"{person.name} {deed}", Later(self._asks(view, person), form=True))

    def _asks(self, view: State, person: Person) -> Iterator[Ask]:
        yield from self._ask_sides(view)
        yield INTENT
        stats: list[Stat] = ["hurt"] if self.kind == "mutual" else list(STATS)
        options = list(approaches(view, stat_options(person, stats), *self._sides()))
        yield Choice("stat", "With", options, submits=True)

    def _sides(self) -> tuple[list[str], list[str]]:
        return [self.who, *self.allies], [self.against, *self.others]

    def _ask_sides(self, view: State) -> Iterable[Ask]:
        yield Choice("kind", "Sides", _KINDS, leads=True)
        if not self.kind:  # listing everyone's opponents for everyone would be slow
            return
        scene = view.scene_of(self.who)
        here, npc = set(scene.present if scene else ()), view.character(self.who).npc
        rest = [each for each in view.living if each.id != self.who]
        rest.sort(key=lambda each: (each.id not in here, each.npc == npc))
        yield Choice("against", "Against", _opponents(rest), leads=True)
        if self.kind == "group":
            rest, most = [each for each in rest if each.id != self.against], MOST_A_SIDE - 1
            yield Choices("allies", "Fellow Attackers", people(rest), most=most, leads=True)
            rest = [each for each in rest if each.id not in self.allies]
            yield Choices("others", "More Defenders", people(rest), most=most, leads=True)

    def apply(self, play: Play) -> None:
        sides = self._sides()
        roll = open_contest(play, *sides, self.stat, intent=self.intent)
        if self.kind == "mutual":
            roll.twin = open_contest(play, sides[1], sides[0], self.stat, twin=roll.id).id


MOVES = (StartContest,)

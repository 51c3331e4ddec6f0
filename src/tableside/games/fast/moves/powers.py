"""Using powers, and ending what is running."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import inf
from typing import Self

from pydantic import Field

from tableside.games.fast.dice.judge import DIFFICULTY
from tableside.games.fast.model import spots
from tableside.games.fast.model.catalogue import ABILITIES, TABLES, Kind, Power
from tableside.games.fast.model.figures import Effect, Figure
from tableside.games.fast.model.measures import CLOSE, LONG, METRES, SHORT
from tableside.games.fast.model.options import described, titled
from tableside.games.fast.model.roll import Casting
from tableside.games.fast.model.sides import Bout, Side
from tableside.games.fast.model.state import State
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import Extras, Move, OnFigure
from tableside.games.fast.rules import movement, pools
from tableside.games.fast.rules.dice import marking_real_dice
from tableside.games.fast.rules.odds import named
from tableside.games.fast.rules.play import Play
from tableside.games.fast.rules.powers import duration_in_words, take_effect, wards_of
from tableside.games.fast.rules.roll.start import open_roll
from tableside.plugin import (
    CHARACTER_LIMIT,
    Ask,
    Choice,
    Flag,
    Later,
    Offer,
    Option,
    Seat,
    Spot,
    Text,
    listed,
    require,
)

MOST_WORDS = 20
_ON_THE_LINE = {"back": (-1, 0), "onward": (1, 0)}
_ON_A_MAP = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_WORK_ON_THE_DEAD = ("necromancy", "transformation", "transmutation")


def _using(state: State, user: Figure, power: str) -> Side:
    return pools.side(state, user, user.power_ability, user.power_rating(power))


def _worst_hurt(view: State, user: Figure, near: list[Figure]) -> str:
    friends = [it for it in near if common.are_allies(view, user, it) and not it.is_craft]
    return min([user, *friends], key=lambda it: (not it.wounds, it.hit_points * bool(it.wounds))).id


class UsePower(Extras):
    who: str
    power: str
    far: bool = False
    target: str = ""
    against: dict[str, str] = Field(default_factory=dict)  # by target, so a new one resets it
    choice: str = ""
    at: int | None = None
    to: str = ""  # on a map, as "12.5 3"
    being: Kind | None = None
    level: int = 1

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(who=each.id, power=key)
            for each in view.controlled_by(seat)
            for key in each.all_powers
            if view.powers[key].rolled and not view.powers[key].only_attacks
        ]

    def offer(self, view: State, seat: Seat) -> Offer:
        user = view.actor(self.who, seat)
        view.require_turn(self.who)
        require(user.has(self.power), f"{user.name} has no such power.")
        require(rating := user.power_rating(self.power), f"{user.name} has no dice left for it.")
        words = len(self.choice.split())
        require(words <= MOST_WORDS, f"That is {words} words; the limit is {MOST_WORDS}.")
        power, lasts = view.powers[self.power], duration_in_words(rating)
        hint = power.about + ("" if power.instant or self.power == "bless" else f" Lasts {lasts}.")
        asks = Later(self._asks(view, user, power))
        return Offer(power.name, asks, hint=hint, verb="Roll", throws=True)

    def _asks(self, view: State, user: Figure, power: Power) -> Iterator[Ask]:
        if not (power.self_only or self.power in ("alchemy", "divination")):
            hint = "The GM allows it: a lock of hair, a scrying glass."
            yield Flag("far", "Beyond Short range", hint=hint, leads=True, rare=True)
            yield self._ask_target(view, user, power)
        yield self._ask_against(view, user, power)
        yield from self._choice_asks(view)
        if self.power == "teleportation":
            yield from self._teleport_asks(view, user)
        if self.power == "conjure":
            yield from self._conjure_asks(view, user)
        yield from self.extra_asks(view, user, user.power_ability, task=True)
        yield common.ask_edge()

    def _ask_target(self, view: State, user: Figure, power: Power) -> Ask:
        near = view.cast if self.far else view.around(user, METRES[SHORT], dead=True)
        reached = [each for each in near if each is not user and each.is_ship == user.is_ship]
        reached = [each for each in reached if not each.dead or self.power in _WORK_ON_THE_DEAD]
        hostile = [*common.foes_first(view, user, reached), user]
        options = common.people(hostile if power.resisted else [user, *reached])
        if not power.needs_target:
            options.insert(0, Option("", "A place or thing"))
        aimed = power.resisted and view.is_fighting(self.who)
        foe = hostile[0].id if aimed and not common.are_allies(view, user, hostile[0]) else None
        default = _worst_hurt(view, user, reached) if self.power == "heal" else foe
        if self.power == "teleportation" and view.is_fighting(self.who):
            default = self.who
        label = "Beside" if self.power == "conjure" else "On"
        return Choice("target", label, options, default=default, leads=True)

    def _ask_against(self, view: State, user: Figure, power: Power) -> Ask:
        options, default = common.difficulties(view), "hard"
        if (target := view.characters.get(self.target)) and target is not user:
            if power.resisted:
                default = pools.best_side(view, target, power.resisted).ability
            if power.resisted[1:]:
                options = common.ability_options(view, target, [default])
            else:
                options += common.ability_options(view, target, ABILITIES)
        return Choice(f"against.{self.target or 'it'}", "Against", options, default=default)

    def _choice_asks(self, view: State) -> list[Ask]:
        if self.power == "heal":
            ways = [Option("mend", "1 hit point"), Option("cure", "Cure an affliction")]
            return [Choice("choice", "To give", ways)]
        if self.power == "alchemy":
            powers = {key: each for key, each in view.powers.items() if not each.variant}
            return [Choice("choice", "A potion of", described(powers), default="flight")]
        if self.power == "divination":
            return [Text("choice", "Your question", required=True, leads=True)]
        return []

    def _teleport_asks(self, view: State, user: Figure) -> Iterator[Ask]:
        """Beside anyone in range, or a whole range band off."""
        fight = view.fight
        if not fight or user.is_ship or self.who not in fight.at or self.target not in fight.at:
            return
        near = [user, *view.around(user, None if self.far else METRES[SHORT])]
        places: dict[Spot, str] = {}
        for each in common.foes_first(view, user, near):
            spot = movement.closing(fight, self.target, each.id, inf)
            places.setdefault(spot, f"Beside {each.name}")
        start = fight.spot(self.who)
        for metres in METRES[CLOSE : (LONG if self.far else SHORT) + 1]:
            for name, way in (_ON_A_MAP if fight.map else _ON_THE_LINE).items():
                spot = fight.inside(spots.step(start, way, metres))
                places.setdefault(spot, f"{spots.metres(start, spot)} m {name}")
        places.pop(fight.spot(self.target), None)
        if fight.map:
            yield Choice("to", "To", [Option(f"{x} {y}", it) for (x, y), it in places.items()])
        else:
            yield Choice(
                "at", "To", [Option(round(x), it, f"At {x:,} m") for (x, _), it in places.items()]
            )

    def _conjure_asks(self, view: State, user: Figure) -> Iterator[Ask]:
        has_room = len(view.characters) < CHARACTER_LIMIT and not user.is_ship
        beings = titled(("animal", "person", "robot", "ghost")) if has_room else []
        yield Choice(
            "being", "Bring", [*beings, Option(None, "A thing")], default="animal", leads=True
        )
        if self.being:
            rows = enumerate(TABLES.levels[: user.power_rating(self.power)], 1)
            levels = [Option(n, str(n), f"{dice}d6, {hp:,} hp") for n, (dice, hp) in rows]
            yield Choice("level", "Level", levels, default=len(levels))
            yield Text("choice", "Called")

    def bout(self, state: State) -> Bout:
        actor = self.with_extras(state, _using(state, state.character(self.who), self.power))
        (against,) = self.against.values()
        if against in DIFFICULTY:
            return Bout(actor=actor, other=pools.difficulty(state, against))
        target = state.character(self.target)
        other = common.opposing(state, target, pools.side(state, target, against))
        for gear in state.working_gear(target).values():
            other.add(gear.name, gear.guards_mind and state.powers[self.power].mental)
        return Bout(actor=actor, other=other)

    def odds(self, view: State) -> Mapping[str, Fraction]:
        return named(view, "Success", *self.bout(view).sides)

    def apply(self, play: Play) -> None:
        state = play.state
        whom = "themselves" if self.target == self.who else self.target and state.name(self.target)
        on = f" on {whom}" if whom else ""
        title = f"{state.name(self.who)} uses {state.powers[self.power].name}{on}"
        cast = Casting(
            **self.model_dump(include={"power", "target", "choice", "at", "being", "level"})
        )
        if self.to:
            x, y = map(float, self.to.split())
            cast.to = x, y
        open_roll(play, "power", title, [self.bout(state)], by=self.who, casting=cast)


class Dispel(Extras, OnFigure):
    """Abjuration, or any power that the GM agrees can counteract another."""

    effect: str = ""
    power: str = ""

    def _running(self, state: State) -> dict[str, tuple[Figure, Effect]]:
        user = state.character(self.who)
        figures = (user, *state.around(user, METRES[SHORT]))
        return {e.id: (each, e) for each in figures for e in each.effects if e.magical}

    def offer(self, view: State, seat: Seat) -> Offer:
        user = view.actor(self.who, seat)
        view.require_turn(self.who)
        rolled = {k: view.powers[k] for k in user.all_powers if user.power_rating(k)}
        rolled = {key: power for key, power in rolled.items() if power.rolled}
        require(rolled, f"{user.name} has no power to do it with.")
        running = [
            Option(k, e.label, f"on {on.name}") for k, (on, e) in self._running(view).items()
        ]
        require(running, "No power is running within Short range.")
        asks = [
            Choice("effect", "Stop", running),
            Choice("power", "With", described(rolled), default="abjuration"),
            *self.extra_asks(view, user, user.power_ability, task=True),
            common.ask_edge(),
        ]
        return Offer("Stop a power", asks, verb="Roll", throws=True)

    def bout(self, state: State) -> Bout:
        actor = self.with_extras(state, _using(state, state.character(self.who), self.power))
        maker = state.character(self._running(state)[self.effect][1].by)
        if not maker.in_play or maker.id == self.who:
            return Bout(actor=actor, other=pools.difficulty(state, "hard"))
        return Bout(actor=actor, other=pools.side(state, maker, maker.power_ability))

    def odds(self, view: State) -> Mapping[str, Fraction]:
        return named(view, "Success", *self.bout(view).sides)

    def apply(self, play: Play) -> None:
        state, (target, effect) = play.state, self._running(play.state)[self.effect]
        title = f"{state.name(self.who)} sets {state.powers[self.power].name} on {effect.label}"
        cast = Casting(power=self.power, target=target.id, stops=effect.id)
        open_roll(play, "power", title, [self.bout(state)], by=self.who, casting=cast)


class Ward(OnFigure):
    target: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        user = view.actor(self.who, seat)
        require(user.has("ward"), f"{user.name} cannot Ward.")
        view.require_turn(self.who)
        held = listed(each.name for each, _ in wards_of(view, user))
        warning = f"A Ward is for one target. A new one ends the one on {held}." if held else ""
        near = [user, *view.around(user, METRES[SHORT])]
        ask = common.ask_one("target", "On", near, submits=True)
        return Offer("Ward", [ask], warning=warning, throws=True)

    def apply(self, play: Play) -> None:
        user = play.state.character(self.who)
        with marking_real_dice(play):
            told = take_effect(play, user, Casting(power="ward", target=self.target))
            play.say(told, rule="powers")


class Foretell(Move):
    gm_only = True
    question: str
    answer: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(question=key) for key in view.questions]

    def offer(self, view: State, seat: Seat) -> Offer:
        ask = Text("answer", "The truth", required=True, long=True)
        return Offer("Answer", [ask], hint=view.questions.get(self.question, ""))

    def apply(self, play: Play) -> None:
        play.say(f"“{play.state.questions.pop(self.question)}” {self.answer}", rule="powers")


MOVES = (UsePower, Dispel, Ward, Foretell)

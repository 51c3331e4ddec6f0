"""Chases, and getting aboard the things that are chased."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Self

from pydantic import Field

from tableside.engine import Ask, Choice, Choices, Number, Offer, Option, Refused, Seat, require
from tableside.games.fast import chasing, pools, turns
from tableside.games.fast.catalogue import Weapon
from tableside.games.fast.chasing import BANDS_GAINED, CRASH_DICE
from tableside.games.fast.corrections import titled
from tableside.games.fast.forecast import chance
from tableside.games.fast.measures import ASTRONOMICAL, BANDS, DISTANT, METRES, counted
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import Extras
from tableside.games.fast.sides import Bout
from tableside.games.fast.stages import Pushing, effort
from tableside.games.fast.state import Move, Play, State
from tableside.games.fast.throwing import total
from tableside.games.fast.tracks import Chase, Fight

RAM = Weapon(name="Ram")
CONDITIONS = {
    "land": ("Rain, snow or ice", "A storm, darkness, crowds or hairpins"),
    "sea": ("Fog or heavy seas", "A hurricane"),
    "air": ("Fog or thick cloud", "A hurricane"),
    "space": ("Asteroids or a gas giant", "A solar storm or unstable nebula"),
}


def the_chase(state: State) -> Chase:
    if not state.chase:
        raise Refused("There is no chase.")
    return state.chase


def _between_rolls(view: State) -> Chase:
    chase = the_chase(view)
    common.require_quiet(view)
    require(not (view.fight and view.fight.last_round), "Finish the shooting first.")
    return chase


class StartChase(Move):
    gm_only = True
    pursuer: str = ""
    pursued: str = ""
    medium: str = "land"
    band: int = 0
    escape: int = DISTANT
    conditions: int = 0
    familiar: list[str] = Field(default_factory=list)
    haven: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.chase, "A chase is under way.")
        able = sorted(filter(view.is_able, view.cast), key=lambda each: not each.is_craft)
        riders = {who for each in able if each.kind == "vehicle" for who in each.aboard}
        able = [each for each in able if each.id not in riders]
        ships = sum(each.is_ship for each in able)
        able = [each for each in able if (ships if each.is_ship else len(able) - ships) > 1]
        asks: list[Ask] = [common.ask_one("pursuer", "The pursuer", able, leads=True)]
        pursuer = view.characters.get(self.pursuer, able[0])
        quarry = [each for each in able if each is not pursuer and each.is_ship == pursuer.is_ship]
        media = titled(["space"] if pursuer.is_ship else CONDITIONS)
        names = ASTRONOMICAL if pursuer.is_ship else BANDS
        bands = [Option(band, name) for band, name in enumerate(names)]
        opening = bands[names.index("Close") : names.index("Distant") + 1]
        poor, worse = CONDITIONS[self.medium]
        weather = [Option(0, "Fair"), Option(1, poor, "−1d6"), Option(2, worse, "−2d6")]
        asks += [
            common.ask_one("pursued", "The pursued", quarry, leads=True),
            Choice("medium", "By", media, leads=True),
            Choice("band", "Opening range", opening, default=names.index("Medium")),
            Choice("conditions", "Conditions", weather),
        ]
        if self.medium == "land":
            sides = [pursuer, view.characters.get(self.pursued, quarry[0])]
            asks.append(Choices("familiar", "Knows the route, for +1d6", common.people(sides)))
        else:
            asks.append(Choice("escape", "Escape at", bands[2:], default=names.index("Distant")))
        asks.append(Number("haven", "Rounds until safety", 0, 99, hint="0 if there is no haven."))
        return Offer("Start a chase", asks)

    def apply(self, play: Play) -> None:
        state = play.state
        ships = state.character(self.pursuer).is_ship
        chase = state.chase = Chase(id=play.new_id(), starships=ships, **self.model_dump())
        state.last_roll = None
        told = f"{state.name(self.pursuer)} chases {state.name(self.pursued)}"
        play.say(f"{told}, from {chase.bands[chase.band]} range.", rule="chases")


class Push(Extras):
    chase: str
    who: str
    effort: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        chase = view.chase
        return [cls(chase=chase.id, who=who) for who in chase.sides] if chase else []

    def offer(self, view: State, seat: Seat) -> Offer:
        chase = the_chase(view)
        chosen = chase.pushing.chosen if chase.pushing else None
        if chosen is None:
            _between_rolls(view)
        figure = view.character(self.who)
        require(view.controls(seat, self.who), f"{figure.name} is not yours to play.")
        require(self.who not in (chosen or ()), "That effort is chosen.")
        *asks, edge = self.extra_asks(view, figure, "swift", task=True)
        efforts = [Option(level, level.title(), _stakes(level)) for level in BANDS_GAINED]
        asks += [
            Number("edge", edge.label, -10, 10, default=0, rare=True),
            Choice("effort", f"How hard does {figure.name} push?", efforts, submits=True),
        ]
        return Offer(f"{figure.name} pushes", asks, throws=bool(chosen))

    def _bout(self, state: State, level: str) -> Bout:
        bout = effort(state, self.who, level)
        self.with_extras(state, bout.actor)
        return bout

    def odds(self, view: State) -> Mapping[str, Fraction]:
        return {
            f"Pass {level.title()}": chance(*self._bout(view, level).sides)
            for level in BANDS_GAINED
        }

    def apply(self, play: Play) -> None:
        chase = the_chase(play.state)
        chase.efforts[self.who] = self._bout(play.state, self.effort)
        chase.pushing = chase.pushing or Pushing(id=play.new_id(), subject=chase.id)
        chase.pushing.chosen.append(self.who)


def _stakes(level: str) -> str:
    risk = f"risks {CRASH_DICE[level]}d6 damage" if CRASH_DICE[level] else "no risk"
    return f"{counted(BANDS_GAINED[level], 'band')}; {risk}"


class OpenFire(Move):
    """1d6 combat rounds before the next chase roll."""

    def offer(self, view: State, seat: Seat) -> Offer:
        chase = _between_rolls(view)
        sides = (view.character(who) for who in chase.sides)
        whos = [who for side in sides for who in (side.id, *side.aboard)]
        require(any(view.controls(seat, who) for who in whos), "You are not in the chase.")
        require(not (chase.fought or chase.pushing or view.fight), "Not until the next round.")
        return Offer("Open fire", throws=True)

    def apply(self, play: Play) -> None:
        state, chase = play.state, the_chase(play.state)
        chase.fought, rounds = True, total(play, "Combat rounds")
        apart = 0 if chase.starships else METRES[min(chase.band, len(METRES) - 1)]
        at: dict[str, int] = {}
        for side, metres in zip(map(state.character, chase.sides), (0, apart), strict=True):
            riders = [] if side.is_ship else state.crew(side)
            at |= {each.id: metres for each in (side, *riders)}
        play.say(f"There is time for {counted(rounds, 'round')} of shooting.", rule="chases")
        turns.begin(play, Fight(at=at, last_round=rounds))


class Ram(Move):
    def offer(self, view: State, seat: Seat) -> Offer:
        chase = _between_rolls(view)
        view.actor(chase.pursuer, seat)
        require(not (chase.band or chase.rammed or chase.pushing), "Ram once a round, at Touching.")
        return Offer(
            "Ram", hint="Body against their Body or Combat; the loser is hurt.", throws=True
        )

    def _bout(self, state: State) -> Bout:
        pursuer, pursued = map(state.character, the_chase(state).sides)
        actor = pools.side(state, pursuer, "body")
        other = pools.best_side(state, pursued, ("body", "combat"))
        for side in (actor, other):
            side.weapon = RAM
            side.add("Ramming speed", 2 * pursuer.is_ship)
        actor.label = "Ram"
        return Bout(actor=actor, other=other)

    def odds(self, view: State) -> Mapping[str, Fraction]:
        return {"Hit": chance(*self._bout(view).sides)}

    def apply(self, play: Play) -> None:
        state, chase = play.state, the_chase(play.state)
        chase.rammed = True
        title = f"{state.name(chase.pursuer)} rams {state.name(chase.pursued)}"
        state.open_roll(play, "attack", title, [self._bout(state)])


class EndChase(Move):
    gm_only = housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        the_chase(view)
        common.require_quiet(view)
        return Offer("End the chase")

    def apply(self, play: Play) -> None:
        play.say(chasing.end(play, "The chase is over."))


class Board(Move):
    """Say who is aboard a vehicle or ship, and who has the controls."""

    who: str
    driver: str = ""
    riders: list[str] = Field(default_factory=list)

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.cast if each.is_craft]

    def offer(self, view: State, seat: Seat) -> Offer:
        craft = view.character(self.who)
        crew = [each.id for each in view.crew(craft)]
        require(not crew or view.controls(seat, self.who), "Someone else has the controls.")
        require(not view.is_rolling(self.who) or seat.is_gm, "It is going too fast.")
        figures = [it for it in view.cast if not it.is_craft and (it.id in crew or not it.dead)]
        drivers = [each for each in figures if seat.speaks_for(each.id) or each.id in crew]
        require(drivers, "You have nobody to put aboard.")
        options = [*common.people(drivers), Option("", "Nobody")]
        others = common.people(each for each in figures if each.id != self.driver)
        most = None if craft.is_ship else max(0, craft.seats - 1)
        label = "Captain" if craft.is_ship else "Driver"
        asks: list[Ask] = [
            Choice("driver", label, options, default=next(iter(crew), None), leads=True)
        ]
        if self.driver:
            asks.append(
                Choices("riders", "Also aboard", others, default=crew[1:][:most], most=most)
            )
        return Offer("Who is aboard", asks, verb="Set")

    def apply(self, play: Play) -> None:
        state, aboard = play.state, [self.driver, *self.riders] if self.driver else []
        craft = state.character(self.who)
        for other in state.characters.values():
            if other.kind == craft.kind:
                other.aboard = [who for who in other.aboard if who not in aboard]
        craft.aboard = aboard
        play.say(f"Aboard {craft.name}: {', '.join(map(state.name, aboard)) or 'nobody'}.")


MOVES = (StartChase, Push, OpenFire, Ram, EndChase, Board)

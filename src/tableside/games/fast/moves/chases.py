"""Starting and running a chase."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Self

from pydantic import Field

from tableside.engine import (
    Ask,
    Choice,
    Choices,
    Later,
    Number,
    Offer,
    Option,
    Refused,
    Seat,
    fact,
    require,
)
from tableside.games.fast import chasing, pools, turns
from tableside.games.fast.catalogue import Weapon
from tableside.games.fast.chasing import BANDS_GAINED, CRASH_DICE
from tableside.games.fast.figures import Figure
from tableside.games.fast.measures import ASTRONOMICAL, BANDS, DISTANT, METRES, counted
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import Extras
from tableside.games.fast.odds import chance
from tableside.games.fast.options import ladder, titled
from tableside.games.fast.sides import Bout
from tableside.games.fast.stages import Pushing, effort
from tableside.games.fast.state import Move, Play, State
from tableside.games.fast.throwing import total
from tableside.games.fast.tracks import SHIPS_APART, Chase, Fight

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


@fact
def _is_shooting(view: State) -> bool:
    return bool(view.fight and view.fight.last_round)


def _between_rolls(view: State) -> Chase:
    chase = the_chase(view)
    require(not _is_shooting(view), "Finish the shooting first.")
    common.require_quiet(view)
    return chase


def weather(medium: str) -> list[Option]:
    poor, worse = CONDITIONS[medium]
    return [Option(0, "Fair"), Option(1, poor, "−1d6"), Option(2, worse, "−2d6")]


def runners(view: State, figures: list[Figure]) -> list[Figure]:
    """Those who could be one side of a chase: up, not riding, and with a rival of their scale."""
    up = [it for it in figures if not it.is_helpless and (it.kind != "vehicle" or view.driver(it))]
    riders = {who for each in up if each.kind == "vehicle" for who in each.aboard}
    able = [each for each in up if each.id not in riders]
    ships = sum(each.is_ship for each in able)
    return [each for each in able if (ships if each.is_ship else len(able) - ships) > 1]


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
        require(not view.has_chase(), "A chase is under way.")
        able = sorted(runners(view, view.cast), key=lambda each: not each.is_craft)
        require(able, "A chase takes two.")
        return Offer("Start a chase", Later(self._asks(view, able)))

    def _asks(self, view: State, able: list[Figure]) -> Iterator[Ask]:
        yield common.ask_one("pursuer", "The pursuer", able, leads=True)
        pursuer = view.characters.get(self.pursuer, able[0])
        quarry = [each for each in able if each is not pursuer and each.is_ship == pursuer.is_ship]
        quarry.sort(key=lambda each: common.are_allies(view, pursuer, each))
        yield common.ask_one("pursued", "The pursued", quarry, leads=True)
        yield Choice(
            "medium", "By", titled(["space"] if pursuer.is_ship else CONDITIONS), leads=True
        )
        names = ASTRONOMICAL if pursuer.is_ship else BANDS
        opening = ladder(names, "Close", "Distant")
        yield Choice("band", "Opening range", opening, default=names.index("Medium"))
        yield Choice("conditions", "Conditions", weather(self.medium))
        if self.medium == "land":
            sides = [pursuer, view.characters.get(self.pursued, quarry[0])]
            yield Choices("familiar", "Knows the route, for +1d6", common.people(sides), rare=True)
        else:
            far = ladder(names)[2:]
            yield Choice("escape", "Escape at", far, default=names.index("Distant"), rare=True)
        hint = "0 if there is no haven."
        yield Number("haven", "Rounds until safety", 0, 99, hint=hint, rare=True)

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
        figure = view.controlled(self.who, seat)
        require(self.who not in (chosen or ()), "That effort is chosen.")
        efforts = [Option(level, level.title(), _stakes(level)) for level in BANDS_GAINED]
        asks = [
            *self.extra_asks(view, figure, "swift", task=True),
            common.ask_edge(rare=True),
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
        require(
            not (chase.fought or chase.pushing or view.has_fight()), "Not until the next round."
        )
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
        ships_apart = chase.band if chase.starships else SHIPS_APART
        turns.begin(play, Fight(at=at, last_round=rounds, ship_range=ships_apart))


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
        require(view.has_chase(), "There is no chase.")
        common.require_quiet(view)
        return Offer("End the chase")

    def apply(self, play: Play) -> None:
        play.say(chasing.end(play, "The chase is over."))


MOVES = (StartChase, Push, OpenFire, Ram, EndChase)

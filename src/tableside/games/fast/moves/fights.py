"""Starting and running a fight."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from pydantic import Field

from tableside.engine import (
    Ask,
    Choice,
    Later,
    Number,
    Offer,
    Option,
    Refused,
    Seat,
    listed,
    require,
)
from tableside.games.fast import arms, moving, turns
from tableside.games.fast.catalogue import TABLES
from tableside.games.fast.figures import Figure
from tableside.games.fast.measures import (
    ADJACENT,
    ASTRONOMICAL,
    BANDS,
    CLOSE,
    METRES,
    ROUND,
    VERY_LONG,
)
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import OnFigure
from tableside.games.fast.state import Move, Play, State
from tableside.games.fast.tracks import SHIPS_APART, Fight

FARTHEST = 1_000_000
# Nothing in the book shoots farther than Distant.
_SHIP_RANGES = [
    Option(band, ASTRONOMICAL[band], each.about) for band, each in enumerate(TABLES.astronomical)
][: ASTRONOMICAL.index("Distant") + 1]


def the_fight(state: State) -> Fight:
    if not state.fight:
        raise Refused("There is no fight.")
    return state.fight


def _ask_place(view: State, usual: int) -> Ask:
    places: dict[int, list[str]] = {}
    for who, metres in sorted(the_fight(view).at.items(), key=lambda each: each[1]):
        if (figure := view.character(who)).in_play and not (figure.dead or figure.is_ship):
            places.setdefault(metres, []).append(figure.name)
    hint = " ".join(f"At {metres:,} m: {listed(names)}." for metres, names in places.items())
    least, most = min(usual, -FARTHEST), max(usual, FARTHEST)
    return Number("at", "Metres along the line", least, most, default=usual, hint=hint)


class StartFight(Move):
    gm_only = True
    whos: list[str] = Field(default_factory=list)
    band: int = ADJACENT
    ship_range: int = SHIPS_APART
    round_length: int = ROUND

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.has_fight(), "A fight is under way.")
        common.require_quiet(view)
        require(common.on_stage(view), "There is nobody for that yet.")
        return Offer("Start a fight", Later(self._asks(view)), verb="Roll initiative", throws=True)

    def _asks(self, view: State) -> Iterator[Ask]:
        figures = list(map(view.character, common.on_stage(view)))
        usual = self._usual(figures)
        yield replace(common.ask_who("Who fights", figures, usual), leads=True)
        ships = [each.is_ship for each in [it for it in figures if it.id in self.whos] or usual]
        bands = [Option(b, BANDS[b], f"{METRES[b]:,} m") for b in range(VERY_LONG + 1)]
        # Closing from Close costs three dice, which few who cannot shoot can spare.
        opening = CLOSE if all(arms.can_shoot(view, each) for each in usual) else ADJACENT
        yield Choice("band", "The NPCs start at", bands, default=opening, rare=all(ships))
        if any(ships):
            yield Choice("ship_range", "The ships start at", _SHIP_RANGES, default=SHIPS_APART)
            yield Number("round_length", "Seconds in a round", 1, 3_600, default=ROUND)

    def _usual(self, figures: list[Figure]) -> list[Figure]:
        """People, unless the only foes to be had are starships."""
        figures = [each for each in figures if not each.is_fallen] or figures
        ships = [each for each in figures if each.is_ship]
        aboard = {who for ship in ships for who in ship.aboard}
        people = [each for each in figures if not each.is_craft]
        on_foot = any(each.npc and each.id not in aboard for each in people)
        return ships if ships[1:] and not on_foot else people or figures

    def apply(self, play: Play) -> None:
        state = play.state
        at = dict.fromkeys(self.whos, 0)
        for figure in map(state.character, self.whos):
            if state.is_foe(figure.id) and not figure.is_ship:
                at[figure.id] = METRES[self.band]
        turns.begin(play, Fight(at=at, round_length=self.round_length, ship_range=self.ship_range))


class JoinFight(Move):
    gm_only = True
    whos: list[str] = Field(default_factory=list)
    at: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.has_fight(), "There is no fight.")
        outside = [each for each in view.cast if not (each.dead or view.is_fighting(each.id))]
        require(outside, "Everyone is in the fight already.")
        return Offer("Add to the fight", Later(self._asks(view, outside)), throws=True)

    def _asks(self, view: State, outside: list[Figure]) -> Iterator[Ask]:
        yield common.ask_who("Who joins", outside[::-1])
        yield _ask_place(view, max(the_fight(view).at.values(), default=0))

    def apply(self, play: Play) -> None:
        fight = the_fight(play.state)
        fight.at |= {who: 0 if play.state.character(who).is_ship else self.at for who in self.whos}
        turns.roll_initiative(play, fight, self.whos)


class SetRange(Move):
    """How far apart the starships are. The book gives them no dice to move with."""

    gm_only = housekeeping = True
    band: int

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        ships = any(view.character(who).is_ship for who in view.fighters())
        return [cls(band=band) for band in range(len(_SHIP_RANGES))] if ships else []

    def offer(self, view: State, seat: Seat) -> Offer:
        fight = the_fight(view)
        require(not fight.last_round, "In a chase, the chase rolls set the range.")
        require(0 <= self.band < len(_SHIP_RANGES), "There is no such range.")
        require(self.band != fight.ship_range, "The ships are at that range.")
        return Offer(f"Set the range to {ASTRONOMICAL[self.band]}")

    def apply(self, play: Play) -> None:
        the_fight(play.state).ship_range = self.band
        play.say(f"The ships are at {ASTRONOMICAL[self.band]} range.", rule="travel")


class _OnFighter(Move):
    gm_only = housekeeping = True
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=who) for who in view.fighters()]


class Place(_OnFighter):
    at: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.character(self.who).is_ship, "Ships have no place on this line.")
        ask = _ask_place(view, the_fight(view).at.get(self.who, 0))
        return Offer(f"Place {view.name(self.who)}", [ask])

    def apply(self, play: Play) -> None:
        the_fight(play.state).place(play.state.character(self.who), self.at)
        play.say(f"{play.state.name(self.who)} is at {self.at:,} m.")


class GiveTurn(_OnFighter):
    def offer(self, view: State, seat: Seat) -> Offer:
        fight = the_fight(view)
        waits = self.who in fight.initiative and self.who != fight.turn
        require(waits and view.is_able(view.character(self.who)), "They cannot take the turn.")
        return Offer("Give them the turn")

    def apply(self, play: Play) -> None:
        turns.give_turn(play.state, the_fight(play.state), self.who)
        play.say(f"The turn goes to {play.state.name(self.who)}.")


class LeaveFight(_OnFighter):
    def offer(self, view: State, seat: Seat) -> Offer:
        common.require_quiet(view)
        return Offer("Take out of the fight")

    def apply(self, play: Play) -> None:
        fight = the_fight(play.state)
        play.say(f"{play.state.name(self.who)} is out of the fight.")
        if fight.turn == self.who:
            turns.end_turn(play, fight)
        if play.state.fight and fight.turn == self.who:  # they were the only one standing
            fight.turn = ""
        del fight.at[self.who]
        fight.initiative.pop(self.who, None)


class Run(OnFigure):
    """Move on Swift dice, which are then missing from this turn's attack, or else evasions."""

    way: str = ""
    toward: str = ""
    dice: int = 1

    def offer(self, view: State, seat: Seat) -> Offer:
        figure = view.actor(self.who, seat)
        require(view.is_fighting(self.who) and not figure.is_ship, "There is no ground to cover.")
        view.require_turn(self.who)
        most = moving.dice_to_move(view, figure, "swift")
        require(most, f"{figure.name} has no more dice to move with.")
        return Offer(f"{figure.name} moves", Later(self._asks(view, figure, most)))

    def _asks(self, view: State, figure: Figure, most: int) -> Iterator[Ask]:
        ways = [Option(way, way.capitalize()) for way in moving.ways_to_move(figure)]
        if ways[1:]:
            yield Choice("way", "How", ways, leads=True)
        speed = moving.speed(figure, self.way)
        cost = "Attack, or else evade, at −{}d6".format
        dice = [Option(n, f"{n * speed} m", cost(figure.set_aside + n)) for n in range(1, most + 1)]
        yield Choice("dice", "Up to", dice, submits=True)
        yield Choice("toward", "Toward", self._goals(view, figure))

    def _goals(self, view: State, figure: Figure) -> list[Option]:
        at, others = the_fight(view).at, common.foes_first(view, figure, view.around(figure))
        if not others:
            return [Option("back", "Back"), Option("on", "Onward")]
        goals = [
            Option(it.id, it.name, f"{view.distance(self.who, it.id):,} m away") for it in others
        ]
        gap = at[others[0].id] - at[self.who] or (-1 if figure.npc else 1)
        away, past = ("back", "on") if gap > 0 else ("on", "back")
        name = others[0].name
        return [*goals, Option(away, f"Away from {name}"), Option(past, f"On past {name}")]

    def apply(self, play: Play) -> None:
        figure, fight = play.state.character(self.who), the_fight(play.state)
        metres = self.dice * moving.speed(figure, self.way)
        gap = {"back": -metres, "on": metres}.get(self.toward)
        gap = fight.at[self.toward] - fight.at[self.who] if gap is None else gap
        shift = max(-metres, min(metres, gap))
        fight.place(figure, fight.at[self.who] + shift)
        fight.moved += self.dice
        figure.set_aside += self.dice
        how = f" {self.way}" if self.way else ""
        told = f"{figure.name} moves {abs(shift)} m{how}, to {fight.at[self.who]:,} m."
        play.say(told, rule="movement")


class EndTurn(Move):
    who: str
    round: int

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        fight = view.fight
        return [cls(who=fight.turn, round=fight.round)] if fight and fight.turn else []

    def offer(self, view: State, seat: Seat) -> Offer:
        fight = the_fight(view)
        require((fight.turn, fight.round) == (self.who, self.round), "That turn is over.")
        require(view.controls(seat, self.who), "It is not your turn.")
        common.require_quiet(view)
        return Offer("End turn")

    def apply(self, play: Play) -> None:
        play.state.character(self.who).momentum = 0
        turns.end_turn(play, the_fight(play.state))


class NextRound(Move):
    gm_only = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.has_fight(), "There is no fight.")
        common.require_quiet(view)
        return Offer("Next round")

    def apply(self, play: Play) -> None:
        turns.end_round(play, the_fight(play.state))


class EndFight(Move):
    gm_only = housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.has_fight(), "There is no fight.")
        common.require_quiet(view)
        return Offer("End the fight")

    def apply(self, play: Play) -> None:
        turns.end_fight(play.state)
        play.state.last_roll = None
        play.say("The fight is over.")


MOVES = (
    StartFight,
    JoinFight,
    SetRange,
    Place,
    GiveTurn,
    LeaveFight,
    Run,
    EndTurn,
    NextRound,
    EndFight,
)

"""Starting and running a fight."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from pydantic import Field

from tableside.engine import Ask, Choice, Number, Offer, Option, Refused, Seat, require
from tableside.games.fast import arms, pools, turns
from tableside.games.fast.figures import Figure
from tableside.games.fast.measures import ADJACENT, BANDS, CLOSE, METRES, ROUND, VERY_LONG
from tableside.games.fast.moves import common
from tableside.games.fast.moves.attacks import MOST_MOVEMENT
from tableside.games.fast.moves.common import OnFigure
from tableside.games.fast.state import Move, Play, State
from tableside.games.fast.tracks import Fight

FARTHEST = 1_000_000


def the_fight(state: State) -> Fight:
    if not state.fight:
        raise Refused("There is no fight.")
    return state.fight


class StartFight(Move):
    gm_only = True
    whos: list[str] = Field(default_factory=list)
    band: int = ADJACENT
    round_length: int = ROUND

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.fight, "A fight is under way.")
        common.require_quiet(view)
        figures = [each for each in common.on_stage(view) if not each.dead]
        usual = self._usual(figures)
        chosen = [each for each in figures if each.id in self.whos] or usual
        bands = [Option(b, BANDS[b], f"{METRES[b]:,} m") for b in range(VERY_LONG + 1)]
        # Closing from Close costs three dice, which few who cannot shoot can spare.
        opening = CLOSE if all(arms.can_shoot(view, each) for each in usual) else ADJACENT
        in_space = all(each.is_ship for each in chosen)
        asks = [
            replace(common.ask_who("Who fights", figures, usual), leads=True),
            Choice("band", "The NPCs start at", bands, default=opening, rare=in_space),
        ]
        if any(each.is_ship for each in figures):
            label = "Seconds in a round"
            asks.append(Number("round_length", label, 1, 3_600, default=ROUND, rare=not in_space))
        return Offer("Start a fight", asks, verb="Roll initiative", throws=True)

    def _usual(self, figures: list[Figure]) -> list[Figure]:
        """People, unless the only foes to be had are starships."""
        ships = [each for each in figures if each.is_ship]
        aboard = {who for ship in ships for who in ship.aboard}
        people = [each for each in figures if not each.is_craft]
        on_foot = any(each.npc and each.id not in aboard for each in people)
        return ships if ships[1:] and not on_foot else people or figures

    def apply(self, play: Play) -> None:
        state = play.state
        at = dict.fromkeys(self.whos, 0)
        for figure in map(state.character, self.whos):
            if state.character(state.voice(figure.id)).npc and not figure.is_ship:
                at[figure.id] = METRES[self.band]
        turns.begin(play, Fight(at=at, round_length=self.round_length))


class JoinFight(Move):
    gm_only = True
    whos: list[str] = Field(default_factory=list)
    at: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        fight = the_fight(view)
        outside = [each for each in view.cast if each.id not in fight.at and not each.dead][::-1]
        far = max(fight.at.values(), default=0)
        asks = [
            common.ask_who("Who joins", outside),
            Number("at", "Where, in metres", min(far, -FARTHEST), max(far, FARTHEST), default=far),
        ]
        return Offer("Add to the fight", asks, throws=True)

    def apply(self, play: Play) -> None:
        fight = the_fight(play.state)
        fight.at |= {who: 0 if play.state.character(who).is_ship else self.at for who in self.whos}
        turns.roll_initiative(play, fight, self.whos)


class _OnFighter(Move):
    gm_only = housekeeping = True
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=who) for who in (view.fight.at if view.fight else ())]


class Place(_OnFighter):
    at: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.character(self.who).is_ship, "Ships have no place on this line.")
        now = the_fight(view).at.get(self.who, 0)
        ask = Number(
            "at", "Metres along the line", min(now, -FARTHEST), max(now, FARTHEST), default=now
        )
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
        figure, fight = view.actor(self.who, seat), the_fight(view)
        require(view.is_fighting(self.who) and not figure.is_ship, "There is no ground to cover.")
        view.require_turn(self.who)
        most = min(MOST_MOVEMENT - fight.moved, figure.rating("swift") - figure.set_aside)
        require(most > 0, f"{figure.name} has no more dice to move with.")
        ways = [Option(way, way.capitalize()) for way in pools.ways_to_move(figure)]
        others = common.foes_first(view, figure, view.around(figure))
        goals = [
            Option(it.id, it.name, f"{view.distance(self.who, it.id):,} m away") for it in others
        ]
        goals += [Option("back", "Down the line"), Option("on", "Up the line")]
        speed = pools.speed(figure, self.way)
        cost = "Attack, or else evade, at −{}d6".format
        dice = [Option(n, f"{n * speed} m", cost(figure.set_aside + n)) for n in range(1, most + 1)]
        asks: list[Ask] = [Choice("way", "How", ways, leads=True)] if ways[1:] else []
        asks += [Choice("toward", "Toward", goals), Choice("dice", "Up to", dice, submits=True)]
        return Offer(f"{figure.name} moves", asks)

    def apply(self, play: Play) -> None:
        figure, fight = play.state.character(self.who), the_fight(play.state)
        metres = self.dice * pools.speed(figure, self.way)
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
        the_fight(view)
        common.require_quiet(view)
        return Offer("Next round")

    def apply(self, play: Play) -> None:
        turns.end_round(play, the_fight(play.state))


class EndFight(Move):
    gm_only = housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        the_fight(view)
        common.require_quiet(view)
        return Offer("End the fight")

    def apply(self, play: Play) -> None:
        turns.end_fight(play.state)
        play.state.last_roll = None
        play.say("The fight is over.")


MOVES = (StartFight, JoinFight, Place, GiveTurn, LeaveFight, Run, EndTurn, NextRound, EndFight)

"""Starting, joining and ending a fight."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import Field

from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.measures import ADJACENT, BANDS, CLOSE, METRES, ROUND, VERY_LONG
from tableside.games.fast.model.state import State, the_fight
from tableside.games.fast.model.tracks import SHIPS_APART, Fight
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import Move, OnFighter
from tableside.games.fast.moves.places import SHIP_RANGES, ask_place
from tableside.games.fast.rules import arms, turns
from tableside.games.fast.rules.play import Play
from tableside.plugin import Ask, Choice, Later, Number, Offer, Option, Seat, fact, listed, require


class StartFight(Move):
    gm_only = True
    unasked = ("in_space",)  # a forecast says so whether or not there are ships
    in_space: bool = False
    whos: list[str] = Field(default_factory=list)
    band: int = ADJACENT
    ships: list[str] = Field(default_factory=list)
    ship_range: int = SHIPS_APART
    round_length: int = ROUND

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.has_fight(), "A fight is under way.")
        common.require_quiet(view)
        require(_on_the_ground(view) or _fleet(view), "There is nobody for that yet.")
        asks = Later(self._asks(view), form=True)
        return Offer("Start a fight", asks, verb="Roll initiative", throws=True)

    def _asks(self, view: State) -> Iterator[Ask]:
        figures = list(map(view.character, _on_the_ground(view)))
        ships, here = list(map(view.character, _fleet(view))), common.on_stage(view)
        near = [it for it in ships if it.hit_points and {it.id, *it.aboard}.intersection(here)]
        if ships:
            scales = [Option(False, "People")] if figures else []
            scales.append(Option(True, "Starships"))
            opposed = len({view.is_foe(each.id) for each in near}) > 1
            no_foe_ashore = bool(near[1:]) and not any(it.npc for it in figures if it.hit_points)
            usual = opposed or no_foe_ashore
            yield Choice("in_space", "Between", scales, default=usual, leads=True)
        if ships and (self.in_space or not figures):
            yield from self._battle_asks(ships, near if near[1:] else ships)
        else:
            yield from self._ground_asks(view, figures)

    def _ground_asks(self, view: State, figures: list[Figure]) -> Iterator[Ask]:
        usual = [each for each in figures if not (each.is_fallen or each.is_craft)] or figures
        yield common.ask_who("Who fights", figures, usual)
        bands = [Option(b, BANDS[b], f"{METRES[b]:,} m") for b in range(VERY_LONG + 1)]
        # Closing from Close costs three dice, which few who cannot shoot can spare.
        opening = CLOSE if all(arms.can_shoot(view, each) for each in usual) else ADJACENT
        hint = "On a map, those with tokens start where they stand."
        yield Choice("band", "The NPCs start at", bands, default=opening, hint=hint)

    def _battle_asks(self, ships: list[Figure], usual: list[Figure]) -> Iterator[Ask]:
        yield replace(common.ask_who("Which ships", ships, usual), name="ships")
        yield Choice("ship_range", "They start at", SHIP_RANGES, default=SHIPS_APART)
        yield Number("round_length", "Seconds in a round", 1, 3_600, default=ROUND, rare=True)

    def apply(self, play: Play) -> None:
        at: dict[str, float] = {
            who: METRES[self.band] * play.state.is_foe(who) for who in self.whos
        }
        at |= dict.fromkeys(self.ships, 0)
        turns.begin(play, Fight(at=at, round_length=self.round_length, ship_range=self.ship_range))


@fact
def _on_the_ground(view: State) -> tuple[str, ...]:
    return tuple(who for who in common.on_stage(view) if not view.character(who).is_ship)


@fact
def _fleet(view: State) -> tuple[str, ...]:
    """Every starship, if there are enough for a battle and one of them is here."""
    ships = tuple(each.id for each in view.cast if each.is_ship and not each.dead)
    return ships if ships[1:] and set(ships).intersection(common.on_stage(view)) else ()


class JoinFight(Move):
    gm_only = True
    whos: list[str] = Field(default_factory=list)
    at: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.has_fight(), "There is no fight.")
        outside = [each for each in view.cast if not (each.dead or view.is_fighting(each.id))]
        outside = [each for each in outside if each.id not in the_fight(view).unseen]
        require(outside, "Everyone is in the fight already.")
        return Offer("Add to the fight", Later(self._asks(view, outside)), throws=True)

    def _asks(self, view: State, outside: list[Figure]) -> Iterator[Ask]:
        yield common.ask_who("Who joins", outside[::-1])
        if not (fight := the_fight(view)).map:
            yield ask_place(view, round(max(fight.at.values(), default=0)))

    def apply(self, play: Play) -> None:
        fight = the_fight(play.state)
        fight.at |= {who: 0 if play.state.character(who).is_ship else self.at for who in self.whos}
        turns.join_in(play, fight, self.whos)


class LeaveFight(OnFighter):
    def offer(self, view: State, seat: Seat) -> Offer:
        common.require_quiet(view)
        return Offer("Take out of the fight")

    def apply(self, play: Play) -> None:
        fight = the_fight(play.state)
        play.say(f"{play.state.name(self.who)} is out of the fight.")
        turns.give_up_turn(play, fight, self.who)
        fight.remove(self.who)


class EndFight(Move):
    gm_only = housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.has_fight(), "There is no fight.")
        common.require_quiet(view)
        return Offer("End the fight")

    def apply(self, play: Play) -> None:
        state, ended = play.state, the_fight(play.state).round
        fighters = map(state.character, state.fighters())
        down = listed(f"{each.name} ({each.condition})" for each in fighters if each.condition)
        turns.end_fight(state)
        state.last_roll = None
        told = f"The fight is over, in round {ended}."
        if down:
            told += f" Down: {down}."
        play.sum_up(told)
        play.say(told)


MOVES = (StartFight, JoinFight, LeaveFight, EndFight)

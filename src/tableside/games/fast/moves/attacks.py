"""Attacking: a weapon, a target, and any moving or splitting."""

from collections.abc import Mapping
from fractions import Fraction

from pydantic import Field

from tableside.games.fast.model import spots
from tableside.games.fast.model.catalogue import ELEMENTS, Weapon, reach_in_metres
from tableside.games.fast.model.figures import Effect, Figure
from tableside.games.fast.model.measures import BANDS, CLOSE, band_of, range_penalty
from tableside.games.fast.model.options import titled
from tableside.games.fast.model.sides import Bout, Part, Side
from tableside.games.fast.model.state import State
from tableside.games.fast.model.summaries import signed, weapon_summary
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import Extras, OnFigure
from tableside.games.fast.rules import arms, death, maps, movement, protection
from tableside.games.fast.rules.damage import join
from tableside.games.fast.rules.dice import total
from tableside.games.fast.rules.odds import named_in_attack, prospects
from tableside.games.fast.rules.play import Play
from tableside.games.fast.rules.roll.start import open_roll
from tableside.plugin import (
    Ask,
    Choice,
    Choices,
    Ground,
    Number,
    Offer,
    Option,
    Seat,
    Spot,
    listed,
    require,
)

STREAM_WIDTH = 1  # metres


class Attack(Extras, OnFigure):
    weapon: str = ""
    target: str = ""
    element: str = ""
    band: int = 0
    steps: int | None = None  # dice for moving: toward the target, or minus for away
    caught: dict[str, list[str]] = Field(default_factory=dict)  # by target, so a new one resets it
    also: list[str] = Field(default_factory=list)
    shares: dict[str, int] = Field(default_factory=dict)
    cover: dict[str, int] = Field(default_factory=dict)

    def offer(self, view: State, seat: Seat) -> Offer:
        figure = view.actor(self.who, seat)
        view.require_turn(self.who)
        others = view.around(figure)
        require(others, f"There is nobody for {figure.name} to attack.")
        asks: list[Ask] = [self._ask_weapon(view, figure, others)]
        if self.weapon:  # targets are listed only now, so that listing every attacker stays cheap
            asks += self._aiming_asks(view, figure, others)
        warning = self._warning(view, figure) if self.target else ""
        label = f"{figure.name} attacks {view.name(self.target) if self.target else ''}".rstrip()
        return Offer(label, asks, verb="Attack", warning=warning, throws=True)

    def _warning(self, view: State, figure: Figure) -> str:
        whos = [self.target, *self.also, *self.caught.get(self.target, [])]
        target = view.characters.get(self.target)
        down = f"{target.name} is down already." if target and not target.hit_points else ""
        weapon = arms.weapons(view, figure).get(self.weapon)
        fatal = death.warn_of_damage(view, whos) if weapon and weapon.wounds else ""
        return join(common.friendly_fire(view, figure, whos), down, fatal)

    def _ask_weapon(self, view: State, figure: Figure, others: list[Figure]) -> Ask:
        fight = view.fight if view.is_fighting(self.who) else None
        gaps = [(fight.gap(self.who, it.id), view.is_foe(it.id)) for it in others] if fight else []
        nearest = min((gap for gap, _ in gaps), default=0)
        foe = min((gap for gap, side in gaps if side != view.is_foe(self.who)), default=nearest)
        ready = arms.weapons(view, figure).values()
        usable = [each for each in ready if movement.can_reach(view, figure, each, nearest)]
        require(usable, f"Nothing that {figure.name} has can reach anyone.")
        best = next(
            (each.name for each in usable if movement.can_reach(view, figure, each, foe)), None
        )
        options = [Option(each.name, each.name, weapon_summary(each)) for each in usable]
        return Choice("weapon", "With", options, default=best, leads=True)

    def _aiming_asks(self, view: State, figure: Figure, others: list[Figure]) -> list[Ask]:
        weapon = arms.weapons(view, figure)[self.weapon]
        gaps = {each.id: view.distance(self.who, each.id) or 0 for each in others}
        reached = (
            each for each in others if movement.can_reach(view, figure, weapon, gaps[each.id])
        )
        targets = common.foes_first(view, figure, reached)
        target = next((each for each in targets if each.id == self.target), targets[0])
        return [
            Choice("target", "At", [self._option(view, each) for each in targets], leads=True),
            common.ask_intent(figure),
            *self._placing_asks(view, figure, weapon, target),
            *([Choice("element", "Of", titled(ELEMENTS))] if weapon.element == "any" else []),
            *self._crowd_asks(view, weapon, target, targets),
            *self.extra_asks(view, figure, weapon.ability, task=False),
            common.ask_edge(rare=True),
        ]

    def _option(self, view: State, target: Figure) -> Option:
        metres = None if target.is_ship else view.distance(self.who, target.id)
        where = "" if metres is None else f"{metres:,} m, {BANDS[band_of(metres)]} · "
        health = target.condition or f"{target.hit_points:,} hp"
        if target.withheld:
            health = target.harm or "unhurt"
        shields = protection.shields(view, target)
        if shields:
            health += f", Shields {shields:,}"
        return Option(target.id, target.name, where + health)

    def _placing_asks(self, view: State, who: Figure, weapon: Weapon, target: Figure) -> list[Ask]:
        if who.is_ship:
            return []
        if (metres := view.distance(self.who, target.id)) is None:
            bands = range(weapon.reach + 1) if weapon.reach > 1 else [weapon.reach]
            options = [Option(b, BANDS[b], signed(-range_penalty(b))) for b in bands]
            return [Choice("band", "Range", options, default=CLOSE)]
        most, speed = movement.dice_to_move(view, who, weapon.ability), movement.speed(who)
        reach = reach_in_metres(weapon)
        ways = [Option(None, "Only if needed")] + [
            Option(n, f"{abs(n) * speed} m {'closer' if n > 0 else 'back'}", signed(-abs(n)))
            for n in (*range(1, most + 1), *range(-1, -most - 1, -1))
            if metres - n * speed <= reach
        ]
        return [Choice("steps", "Move first", ways, leads=True)]

    def _crowd_asks(
        self, view: State, weapon: Weapon, target: Figure, targets: list[Figure]
    ) -> list[Ask]:
        cover = self._ask_cover(target, "Dice lost to cover or poor sight")
        if weapon.is_area:
            near = self._in_area(view, weapon, target)
            return [common.ask_caught(view, target.id, "Also caught", near, near), cover]
        return [cover, *self._splitting_asks(view, weapon, target, targets)]

    def _splitting_asks(
        self, view: State, weapon: Weapon, target: Figure, targets: list[Figure]
    ) -> list[Ask]:
        asks: list[Ask] = []
        reach, spare = reach_in_metres(weapon), self._pool(view, weapon, target).dice - 1
        others = [t for t in targets if t is not target]
        if others and view.fight and view.is_fighting(self.who):
            here = self.place(view, weapon, target)
            others = [t for t in others if spots.metres(view.fight.spot(t.id), here) <= reach]
        if others and spare > 0:
            options = common.people(others)
            asks.append(Choices("also", "Split with", options, most=spare, leads=True))
        for place, other in enumerate(map(view.character, self.also), 1):
            most = spare - (len(self.also) - place)
            label = f"Dice at {other.name}"
            asks.append(Number(f"shares.{other.id}", label, 1, most, leads=True))
            asks.append(self._ask_cover(other, f"{other.name}’s cover"))
            spare -= self.shares.get(other.id, 1)
        return asks

    def _ask_cover(self, target: Figure, label: str) -> Ask:
        return Number(f"cover.{target.id}", label, 0, 10, rare=True)

    def _in_area(self, state: State, weapon: Weapon, target: Figure) -> list[Figure]:
        near = state.around(target, weapon.radius or weapon.stream)
        near = [each for each in near if each.id != self.who]
        if not (weapon.stream and state.fight and state.is_fighting(self.who)):
            return near
        fight, start = state.fight, self.place(state, weapon, target)
        ahead = spots.heading(start, fight.spot(target.id))
        wide = (STREAM_WIDTH + (fight.map.cell if fight.map else 0)) / 2  # to touch their token
        offsets = ((it, spots.along_and_aside(start, ahead, fight.spot(it.id))) for it in near)
        return [it for it, (far, off) in offsets if 0 <= round(far) <= weapon.stream and off < wide]

    def _steps(self, state: State, weapon: Weapon, target: Figure) -> int:
        metres = state.distance(self.who, target.id)
        return self.steps or movement.dice_to_reach(state.character(self.who), weapon, metres)

    def place(
        self, state: State, weapon: Weapon, target: Figure, ground: Ground | None = None
    ) -> Spot:
        """Where the attacker stands after moving. They stop on reaching the target."""
        assert state.fight
        metres = self._steps(state, weapon, target) * movement.speed(state.character(self.who))
        return movement.closing(
            state.fight, self.who, target.id, metres, reach_in_metres(weapon), ground
        )

    def _metres(self, state: State, weapon: Weapon, target: Figure, to: Figure) -> int | None:
        if not (state.fight and state.is_fighting(self.who)):
            return None
        return spots.metres(state.fight.spot(to.id), self.place(state, weapon, target))

    def _pool(self, state: State, weapon: Weapon, target: Figure) -> Side:
        figure = state.character(self.who)
        side = arms.wielding(state, figure, weapon)
        # Swift pays for a move only if its owner does no more than evade.
        side.add("Moving", -abs(self._steps(state, weapon, target)) - figure.set_aside)
        return side

    def _weapon(self, state: State) -> Weapon:
        weapon = arms.weapons(state, state.character(self.who))[self.weapon]
        return weapon.model_copy(update={"element": self.element}) if self.element else weapon

    def bouts(self, state: State) -> list[Bout]:
        weapon, target = self._weapon(state), state.character(self.target)
        pool = self.with_extras(state, self._pool(state, weapon, target))
        caught = self.caught.get(self.target, [])
        sides = {self.target: pool} | {who: pool.apart() for who in (*caught, *self.also)}
        for who in self.also:
            share = min(self.shares[who], sides[self.target].dice)
            sides[who].parts = [Part("Split off", share)]
            sides[self.target].add(f"At {state.name(who)}", -share)
        bouts = []
        for who, side in sides.items():
            aim = target if weapon.is_area else state.character(who)  # an area is one roll
            metres = self._metres(state, weapon, target, aim)
            band = self.band if metres is None else band_of(metres)
            arms.take_aim(state, side, aim, band)
            side.add("Cover", -self.cover.get(aim.id, 0))
            bouts.append(arms.attack_bout(state, side, state.character(who), band))
        return bouts

    def odds(self, view: State) -> Mapping[str, Fraction]:
        bout = self.bouts(view)[0]
        if view.is_withheld(self.target):
            return named_in_attack(view, "Hit", *bout.sides)
        ahead = prospects(view, bout)
        return {"Hit": ahead.win, "Hurt them": ahead.dealt.chance, "Get hurt": ahead.taken.chance}

    def apply(self, play: Play) -> None:
        state, bouts = play.state, self.bouts(play.state)
        weapon = bouts[0].actor.weapon
        assert weapon
        figure, target = state.character(self.who), state.character(self.target)
        if state.fight and state.is_fighting(self.who):
            steps = self._steps(state, weapon, target)
            ground = maps.ground_of(play, state.fight)
            state.fight.place(figure, self.place(state, weapon, target, ground))
            state.fight.moved += abs(steps)
            state.fight.last_attacks[self.who] = self.weapon, self.target
            figure.set_aside = 0
        if weapon.recharge:
            _recharge(play, figure, weapon)
        title = f"{figure.name} attacks {listed(state.name(bout.other.who) for bout in bouts)}"
        open_roll(play, "attack", title, bouts, by=self.who)


def _recharge(play: Play, figure: Figure, weapon: Weapon) -> None:
    rounds = 1 if weapon.recharge == "1" else total(play, "Rounds to recharge")
    label, until = f"{weapon.name} recharging", play.state.after(rounds + 1)
    figure.start(
        Effect(id=play.new_id(), kind="recharging", label=label, key=weapon.name, until=until)
    )


MOVES = (Attack,)

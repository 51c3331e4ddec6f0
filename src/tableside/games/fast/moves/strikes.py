"""A fighter's turn in one tap: a foe to attack, with the odds against each."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from tableside.games.fast.model.catalogue import Weapon
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.state import State, the_fight
from tableside.games.fast.model.summaries import signed
from tableside.games.fast.moves import common
from tableside.games.fast.moves.attacks import Attack
from tableside.games.fast.moves.common import Move
from tableside.games.fast.rules import arms, movement, protection, stakes
from tableside.games.fast.rules.play import Play
from tableside.plugin import Ask, Choice, Later, Offer, Option, Seat, require

MOST_TARGETS = 6  # the nearest; any other is a tap on their face away


class Strike(Move):
    """The plain attack. Areas, splitting, giving ground and story tokens are `attack`'s."""

    who: str
    intent: str = ""
    weapon: str = ""
    target: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        turn = view.fight.turn if view.fight else ""
        return [cls(who=turn)] if turn and view.controls(seat, turn) else []

    def offer(self, view: State, seat: Seat) -> Offer:
        figure = view.actor(self.who, seat)
        require(view.is_fighting(self.who), f"{figure.name} is not in a fight.")
        view.require_turn(self.who)
        foes = common.foes_first(view, figure, view.around(figure))
        foes = [it for it in foes if it.hit_points and not common.are_allies(view, figure, it)]
        weapons = [
            weapon
            for weapon in arms.weapons(view, figure).values()
            if not (weapon.is_area or weapon.element == "any")
            and any(self._reached(view, weapon, foes))
        ]
        require(weapons, f"No foe is within {figure.name}’s reach.")
        asks = Later(self._asks(view, weapons, foes), form=True)
        return Offer(f"{figure.name} strikes", asks, throws=True)

    def _reached(self, view: State, weapon: Weapon, foes: list[Figure]) -> Iterator[Figure]:
        figure = view.character(self.who)
        gaps = ((foe, view.distance(self.who, foe.id)) for foe in foes)
        return (foe for foe, gap in gaps if movement.can_reach(view, figure, weapon, gap))

    def _asks(self, view: State, weapons: list[Weapon], foes: list[Figure]) -> Iterator[Ask]:
        last_weapon, last_target = the_fight(view).last_attacks.get(self.who, ("", ""))
        yield common.ask_intent(view.character(self.who))
        options = [Option(it.name, it.name, signed(it.dice)) for it in weapons]
        ask = Choice("weapon", "With", options, default=last_weapon, leads=True)
        yield ask
        named = {each.name: each for each in weapons}
        weapon = named.get(self.weapon) or named[ask.preselected]
        reached = sorted(self._reached(view, weapon, foes), key=lambda it: it.id != last_target)
        targets = [self._option(view, weapon, each) for each in reached[:MOST_TARGETS]]
        if (weapon.name, reached[0].id) == (last_weapon, last_target):
            targets[0] = replace(targets[0], label=f"{targets[0].label} again")
        yield Choice("target", "Attack", targets, submits=True)

    def _option(self, view: State, weapon: Weapon, foe: Figure) -> Option:
        (bout,) = Attack(who=self.who, weapon=weapon.name, target=foe.id).bouts(view)
        gap = view.distance(self.who, foe.id)
        told = stakes.of_attack(view, bout)
        if immunity := protection.immunity(view, foe, weapon):
            told = f"This cannot hurt them: they are {immunity}"
        elif dice := movement.dice_to_reach(view.character(self.who), weapon, gap):
            told = f"Closing in costs {dice}d6, which leaves {told}"
        return Option(foe.id, f"Attack {foe.name}", told)

    def apply(self, play: Play) -> None:
        Attack(**self.model_dump()).apply(play)


MOVES = (Strike,)

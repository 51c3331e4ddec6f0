"""Attacking: whom, and with what."""

from collections.abc import Iterable
from typing import Self

from tableside.engine import Choice, Number, Offer, Option, Seat, require
from tableside.games.script import turns
from tableside.games.script.asks import target_options
from tableside.games.script.characters import Actor, Hero
from tableside.games.script.judge import HARDEST
from tableside.games.script.moves.picks import Picks, require_free
from tableside.games.script.roll import Roll
from tableside.games.script.state import Play, State


def targets(view: State, who: str) -> list[Option]:
    """A duel's rival first, then the other side's standing members.

    Outside a fight or duel, enemies reach only heroes, which keeps a crowd of them cheap to offer.
    """
    actor, scene = view.character(who), view.scene_of(who)
    pairs = [(duel.first, duel.second) for duel in view.duels.values()]
    rivals = [each for pair in pairs if who in pair for each in pair]
    if view.fight_of(who):
        near = [each.id for each in view.fighters]
    else:
        cast = view.heroes if actor.is_npc else view.cast
        near = [each.id for each in cast if not scene or each.id in scene.present]
    others = [view.character(each) for each in dict.fromkeys([*rivals, *near]) if each != who]
    others.sort(key=lambda it: (it.id not in rivals, it.is_npc == actor.is_npc, not it.health))
    return target_options(it for it in others if it.in_play)


def weapons(actor: Actor) -> dict[str, str]:
    """By key, which is "" for bare hands or an enemy's own attack."""
    items = actor.items if isinstance(actor, Hero) else {}
    held = {key: it.name for key, it in items.items() if it.kind == "weapon" and not it.broken}
    return held | {"": "Unarmed"}


class Attack(Picks):
    who: str
    weapon: str
    target: str = ""
    difficulty: int = 4

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=it.id, weapon=key) for it in view.played_by(seat) for key in weapons(it)]

    def draft(self, state: State) -> Roll:
        roll = state.draft_attack(self.who, self.weapon, self.target or self.who)
        roll.difficulty = self.difficulty
        return roll

    def offer(self, view: State, seat: Seat) -> Offer:
        require_free(view, seat, self.who)
        turns.require_turn(view, self.who)
        actor, options = view.character(self.who), targets(view, self.who)
        require(self.weapon in weapons(actor), f"{actor.name} has no such weapon in working order.")
        require(options, f"Nobody is within {actor.name}’s reach.")
        asks = [
            Choice("target", "Target", options),
            Number("difficulty", "Difficulty to hit", 1, HARDEST, default=4),
            *self.folded_pool_asks(view),
        ]
        using = f" with {weapons(actor)[self.weapon]}" if self.weapon else ""
        return Offer(f"{actor.name} attacks{using}", asks, verb="Roll", throws=True)

    def apply(self, play: Play) -> None:
        turns.use_turn(play.state, self.who)
        super().apply(play)


MOVES = (Attack,)

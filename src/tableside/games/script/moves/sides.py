"""Where someone stands in a fight: behind cover, and on whose side."""

from collections.abc import Iterable
from typing import Self

from tableside.games.script.model.characters import Enemy
from tableside.games.script.model.state import State
from tableside.games.script.moves.subjects import Move
from tableside.games.script.rules import turns
from tableside.games.script.rules.play import Play
from tableside.plugin import Offer, Seat, require


class TakeCover(Move):
    """It is a player's action for the round. The GM puts anyone in cover for nothing."""

    who: str
    on: bool

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id, on=not each.in_cover) for each in view.played_by(seat)]

    def offer(self, view: State, seat: Seat) -> Offer:
        actor = view.character(self.who, seat)
        if not self.on:
            return Offer("Leave cover")
        hint = "Attacks on them are 1 harder."
        if seat.is_gm:
            return Offer("Put in cover", hint=hint)
        require(not actor.unable, actor.unable)
        require(not actor.pinned, f"{actor.name} is Pinned, and cannot move.")
        turns.require_turn(view, self.who)
        cost = " It takes your turn." if view.is_fighting(self.who) else ""
        return Offer("Take cover", hint=f"Attacks on you are 1 harder.{cost}")

    def apply(self, play: Play) -> None:
        actor = play.state.character(self.who)
        if not self.on:
            actor.in_cover = False
            play.say(f"{actor.name} leaves cover.", about=[self.who])
            return
        if not play.seat.is_gm:
            turns.use_turn(play.state, self.who)
        play.say(turns.take_cover(actor), rule="attacks", about=[self.who])


class ChangeSide(Move):
    gm_only = housekeeping = True
    who: str
    ally: bool

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=it.id, ally=not it.ally) for it in view.at_hand if isinstance(it, Enemy)]

    def offer(self, view: State, seat: Seat) -> Offer:
        return Offer("Put on the party’s side" if self.ally else "Put on the enemies’ side")

    def apply(self, play: Play) -> None:
        npc = play.state.character(self.who)
        assert isinstance(npc, Enemy)
        npc.ally = self.ally
        side = "the party’s" if self.ally else "the enemies’"
        play.say(f"{npc.name} is on {side} side.", about=[self.who])


MOVES = (TakeCover, ChangeSide)

"""Harm, recovery and conditions, outside a roll."""

from collections.abc import Iterable
from typing import Literal, Self

from tableside.games.script.model.characters import Condition, Hero
from tableside.games.script.model.gear import MOST
from tableside.games.script.model.state import State
from tableside.games.script.moves.subjects import Move, OnActor, OnHero
from tableside.games.script.rules import blows, turns
from tableside.games.script.rules.conditions import ask_condition, inflict, tags
from tableside.games.script.rules.play import Play
from tableside.plugin import Choice, Number, Offer, Option, Seat, listed, require


def _require_between_rolls(view: State, who: str) -> None:
    require(not view.has_thrown(who), f"{view.name(who)} must finish the roll first.")


class Breather(OnHero):
    focus: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        hero = view.hero(self.who, seat)
        lost = hero.most_focus - hero.focus
        require(lost, f"{hero.name} is at full focus.")
        _require_between_rolls(view, self.who)
        turns.require_turn(view, self.who)
        fighting = view.is_fighting(self.who)
        require(not fighting or (hero.health and not hero.stunned), hero.unable)
        ask = Number("focus", "Focus regained", 1, lost, default=lost)
        return Offer("Take a breather", [ask], hint="It takes your turn." if fighting else "")

    def apply(self, play: Play) -> None:
        turns.use_turn(play.state, self.who)
        play.say(turns.breathe(play.state.hero(self.who), self.focus), rule="pools")


class Heal(OnActor):
    health: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        actor = view.character(self.who, seat)
        lost = actor.most_health - actor.health
        require(lost > 0, f"{actor.name} is at full health.")
        _require_between_rolls(view, self.who)
        require(seat.is_gm or not view.is_fighting(self.who), "In a fight, only the GM can heal.")
        return Offer("Rest or heal", [Number("health", "Health regained", 1, lost, default=lost)])

    def apply(self, play: Play) -> None:
        actor = play.state.character(self.who)
        told = f"{actor.name} regains {self.health} health, to {actor.health + self.health}."
        if not actor.health:
            told = f"{actor.name} comes round, with {self.health} health."
        actor.health += self.health
        play.say(told, rule="pools", sheet=[self.who])


def _short_of(state: State, pool: str) -> list[Hero]:
    return [it for it in state.heroes if getattr(it, pool) < getattr(it, f"most_{pool}")]


class RestParty(Move):
    gm_only = True
    length: Literal["breather", "rest"] = "rest"

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not (view.fight or view.duels or view.rolls), "Finish what is under way first.")
        lengths = []
        if _short_of(view, "focus"):
            lengths.append(Option("breather", "A breather", "All focus"))
        if _short_of(view, "health"):
            lengths.append(Option("rest", "A full rest", "All health and focus"))
        require(lengths, "The party is rested.")
        return Offer("Rest the party", [Choice("length", "How long", lengths, submits=True)])

    def apply(self, play: Play) -> None:
        gains = []
        for pool in ("health", "focus") if self.length == "rest" else ("focus",):
            short = _short_of(play.state, pool)
            for hero in short:
                setattr(hero, pool, getattr(hero, f"most_{pool}"))
            if short:
                gains.append(f"full {pool} for {listed([hero.name for hero in short])}")
        play.say(f"The party takes a {self.length}: {'; '.join(gains)}.", rule="pools")


class Hurt(OnActor):
    gm_only = True
    damage: int = 1

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.character(self.who).health, "They are down already.")
        return Offer("Deal damage", [Number("damage", "Damage", 1, MOST)])

    def apply(self, play: Play) -> None:
        target = play.state.character(self.who)
        play.say(blows.hurt(play.state, target, self.damage), rule="pools")


class GiveCondition(OnActor):
    gm_only = True
    name: str = ""
    kind: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        return Offer("Give a condition", ask_condition(view.character(self.who)))

    def apply(self, play: Play) -> None:
        condition = Condition(kind=self.kind, name=self.name)
        play.say(inflict(play.state.character(self.who), condition), rule="conditions")


class ClearCondition(Move):
    gm_only = True
    who: str
    tag: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id, tag=tag) for each in view.cast for tag in tags(view, each)]

    def offer(self, view: State, seat: Seat) -> Offer:
        held = tags(view, view.character(self.who))
        require(self.tag in held, "They have no such condition.")
        return Offer(f"Clear {held[self.tag]}")

    def apply(self, play: Play) -> None:
        actor = play.state.character(self.who)
        play.say(f"{actor.name} is rid of {tags(play.state, actor)[self.tag]}.", rule="conditions")
        if self.tag.startswith(":"):
            actor.hindrances = [each for each in actor.hindrances if each.name != self.tag[1:]]
        else:
            setattr(actor, self.tag, False)


MOVES = (Breather, Heal, RestParty, Hurt, GiveCondition, ClearCondition)

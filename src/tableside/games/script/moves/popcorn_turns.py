"""The moves of a popcorn round."""

from collections.abc import Iterable, Sequence
from typing import Self

from tableside.games.script.model.characters import Actor
from tableside.games.script.model.fight import Fight
from tableside.games.script.model.state import State
from tableside.games.script.moves.asks import target_options
from tableside.games.script.moves.roll.pick_pool import require_free
from tableside.games.script.moves.subjects import OnFight
from tableside.games.script.rules import popcorn, turns
from tableside.games.script.rules.checks import draft_attack, open_roll
from tableside.games.script.rules.play import Play
from tableside.games.script.rules.roll.throw import throw_and_push
from tableside.plugin import Choice, Offer, Option, Seat, require

_QUICK_ATTACK = "At Difficulty 4. A miss is pushed with damage, if that leaves some to deal."


class _OnTurn(OnFight):
    round: int
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        fight = view.fight
        return [cls(fight=fight.id, round=fight.round, who=fight.turn)] if fight else []

    def require_turn(self, view: State, seat: Seat) -> Fight:
        fight = view.the_fight()
        require(fight.style == "popcorn" and fight.turn == self.who, "The turn has moved on.")
        view.character(self.who, seat)
        return fight


class NameNext(_OnTurn):
    """It ends a turn. The last to act names who opens the next round, and may name themselves."""

    next: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        fight = self.require_turn(view, seat)
        require(view.standing, "Nobody in the fight is left standing.")
        waiting = popcorn.yet_to_act(view)
        label = "Who goes next?" if waiting else f"Who opens round {fight.round + 1}?"
        options = [
            Option(it.id, it.name, "Stunned" if it.stunned else "Exhausted" if it.drained else "")
            for it in waiting or view.standing
        ]
        return Offer("End the turn", [Choice("next", label, options, submits=True)])

    def apply(self, play: Play) -> None:
        popcorn.give_turn(play, self.next)


class EnemyAttacks(_OnTurn):
    """An enemy's attack in one tap, or the turns of every enemy who has yet to act."""

    gm_only = True
    target: str = ""  # none for all of them, spread over the party

    def _enemies(self, state: State) -> list[Actor]:
        first, npcs = (
            state.character(self.who),
            (it for it in popcorn.yet_to_act(state) if it.is_npc),
        )
        return [first, *(it for it in npcs if it.is_enemy == first.is_enemy)]

    def offer(self, view: State, seat: Seat) -> Offer:
        self.require_turn(view, seat)
        enemy = view.character(self.who)
        require(enemy.is_npc, f"{enemy.name} is no enemy.")
        require_free(view, seat, self.who)
        turns.require_turn(view, self.who)
        options = target_options(view.foes_of(enemy))
        require(options, "None of the other side is left standing.")
        if (count := len(self._enemies(view))) > 1:
            many = "Both" if count == 2 else f"All {count}"
            side, foes = ("enemies", "party") if enemy.is_enemy else ("allies", "enemies")
            options.append(Option("", f"{many} {side} attack", f"In turn, spread over the {foes}"))
        ask = Choice("target", f"{enemy.name} attacks", options, hint=_QUICK_ATTACK, submits=True)
        return Offer("Attack", [ask], throws=True)

    def apply(self, play: Play) -> None:
        state = play.state
        if self.target:
            _strike(play, self.who, self.target)
            return
        for place, enemy in enumerate(self._enemies(state), self.round - 1):
            if not (party := _still_up(state, state.foes_of(enemy))):
                return
            if enemy.id != self.who:
                popcorn.give_turn(play, enemy.id)
            if not enemy.unable:
                _strike(play, enemy.id, party[place % len(party)].id)


def _strike(play: Play, who: str, target: str) -> None:
    turns.use_turn(play.state, who)
    roll = open_roll(play, draft_attack(play.state, who, "", target))
    play.turn_to(roll.id)  # one move may make several
    throw_and_push(play, roll)
    play.turn_to("")


def _still_up(state: State, party: Sequence[Actor]) -> list[Actor]:
    """Those whom the hits about to land will not fell."""
    hits = [roll for roll in state.rolls.values() if roll.thrown]
    return [
        each
        for each in party
        if state.cannot_fall(each)
        or each.health > sum(sum(hit.dealt) for hit in hits if hit.target == each.id)
    ]


MOVES = (NameNext, EnemyAttacks)

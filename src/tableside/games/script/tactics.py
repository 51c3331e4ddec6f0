"""How SCRIPT's bots play."""

from collections.abc import Sequence
from typing import Any, ClassVar

from tableside import plugin
from tableside.games.script.bots import encounters
from tableside.games.script.bots.adventures import Adventures
from tableside.games.script.bots.choices import (
    Prompt,
    act,
    best_skill,
    choose_push,
    plan,
    take_turn,
)
from tableside.games.script.bots.encounters import duellists
from tableside.games.script.model.roll import Roll
from tableside.games.script.model.stages import Inflicting, Moving, Picking, Pushing
from tableside.games.script.model.state import State
from tableside.plugin import GM, Decision, Offers, Payload


def _is_over(state: State) -> bool:
    return state.fight is not None and len(state.sides_standing) < 2


class Tactics(plugin.Tactics[State]):
    encounters = (encounters.Fight, encounters.Duel)
    in_adventures = Adventures()
    makers: ClassVar = {"enemy": {"move": "add_enemy"}}
    other_kinds: ClassVar = {"duel": "A duel"}

    def due(self, state: State) -> Sequence[str]:
        stages = [roll.stage for roll in state.rolls.values() if roll.stage]
        if stages:  # a turn is not passed on while its roll is open
            return [who for stage in stages for who in stage.waiting(state)]
        if state.fight:
            stage = None if _is_over(state) else state.fight.stage
            return stage.waiting(state) if stage else [GM]
        return [each.id for each in duellists(state)[:1]]

    def choose(self, prompt: Prompt) -> Decision | None:
        view, window = prompt.view, prompt.window
        if window and (roll := view.rolls.get(window.subject)):
            return self._in_roll(prompt, roll)
        if not view.fight:
            pair = duellists(view)
            return act(prompt, pair[0], pair[1:]) if pair else None
        if _is_over(view):
            return {"move": "end_fight", "fight": view.fight.id}
        if isinstance(window, Moving):
            return {"move": "go_distance", "fight": view.fight.id, "who": prompt.who}
        return take_turn(prompt) if view.fight.style == "popcorn" else plan(prompt)

    def _in_roll(self, prompt: Prompt, roll: Roll) -> Decision | None:
        move: dict[str, Any] = {"roll": roll.id}
        if isinstance(roll.stage, Picking):
            return {"move": "throw", **move, **best_skill(prompt.view, roll)}
        if isinstance(roll.stage, Inflicting):
            return {"move": "inflict", **move, "kind": "stunned"}
        return choose_push(prompt, roll) if isinstance(roll.stage, Pushing) else None

    def practise(self, view: State, offers: Offers[State]) -> Payload | None:
        for hero in view.heroes:
            if offer := offers.one("heal", who=hero.id) or offers.one("breather", who=hero.id):
                return offer.payload
        if sum(each.is_npc and each.health > 0 for each in view.cast) < 2:
            return {"move": "add_foe", "scene": "", "name": "Guard", "hidden": False}
        offer = offers.one("start_fight")
        return offer.payload if offer else None

    def practise_other(self, view: State, offers: Offers[State], kind: str) -> Payload | None:
        """A hero who is down is mended first, as for a fight."""
        has_rival = any(each.is_npc and each.health > 0 for each in view.cast)
        if not (has_rival and all(hero.health for hero in view.heroes)):
            return self.practise(view, offers)
        offer = offers.one("start_duel")
        return offer.payload if offer else None

    def for_scene(self, state: State, party: list[str], foes: list[str], cue: Payload) -> Payload:
        if cue.get("move") == "start_duel":
            pair = sorted([cue.get("first"), cue.get("second")], key=foes.__contains__)
            return {
                "move": "duel",
                "champion": pair[0],
                "rival": pair[1],
                "track": cue.get("length"),
            }
        ambushed = cue.get("aggressor") in foes
        return {"move": "fight", "party": party, "foes": foes, "ambushed": ambushed}


TACTICS = Tactics()

"""How the bots of Six H's play."""

from collections.abc import Sequence
from typing import ClassVar

from tableside import plugin
from tableside.games.six_hs.bots import encounters
from tableside.games.six_hs.bots.adventures import Adventures
from tableside.games.six_hs.bots.choices import (
    Prompt,
    choose_reaction,
    choose_throw,
    next_round,
    running_chases,
)
from tableside.games.six_hs.model.stages import Reacting, Throwing
from tableside.games.six_hs.model.state import State
from tableside.plugin import Decision, Offers, Payload


class Tactics(plugin.Tactics[State]):
    encounters = (encounters.Chase,)
    in_adventures = Adventures()
    windows_first = True
    answered_in_order = (Reacting,)
    makers: ClassVar = {"npc": {"move": "add_npc"}}

    def due(self, state: State) -> Sequence[str]:
        return super().due(state) or [attackers[0] for _, attackers, _ in running_chases(state)[:1]]

    def choose(self, prompt: Prompt) -> Decision | None:
        if not (window := prompt.window):
            return next_round(prompt)
        roll = prompt.view.roll(window.subject)
        if isinstance(window, Throwing):
            return choose_throw(prompt, roll)
        return choose_reaction(prompt, roll) if isinstance(window, Reacting) else None

    def practise(self, view: State, offers: Offers[State]) -> Payload | None:
        if offer := offers.one("end_chase"):
            return offer.payload
        for person in view.party:
            if not person.blessings:
                return {"move": "grant", "who": person.id, "token": "blessings"}
        if len(view.party) == len(view.living):
            return {"move": "add_npc", "name": "A stranger"}
        offer = offers.one("start_chase")
        return offer.payload if offer else None

    def for_scene(self, state: State, party: list[str], foes: list[str], cue: Payload) -> Payload:
        chasers = cue.get("defenders" if cue.get("turned") else "attackers", foes)
        fleeing = set(party).isdisjoint(chasers)
        return {"move": "chase", "party": party, "foes": foes, "fleeing": fleeing}


TACTICS = Tactics()

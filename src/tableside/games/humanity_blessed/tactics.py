"""How the bots of Humanity, Blessed play."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar

from tableside import plugin
from tableside.games.humanity_blessed.bots import encounters, rolls
from tableside.games.humanity_blessed.bots.adventures import Adventures
from tableside.games.humanity_blessed.bots.rolls import Prompt
from tableside.games.humanity_blessed.bots.rounds import declare, in_step
from tableside.games.humanity_blessed.model.stages import Reacting, Step
from tableside.games.humanity_blessed.model.state import State
from tableside.plugin import GM, Decision, Offers, Payload, Rehearsal, require


class Tactics(plugin.Tactics[State]):
    encounters = encounters.ENCOUNTERS
    in_adventures = Adventures()
    windows_first = True
    answered_in_order = (Reacting,)
    makers: ClassVar = {"monstrosity": {"move": "add_monstrosity"}, "npc": {"move": "add_npc"}}
    other_kinds: ClassVar = {
        "clash": "A Clash",
        "race": "A Race",
        "stealth": "Stealth",
        "discovery": "A Discovery",
    }

    def due(self, state: State) -> Sequence[str]:
        if any(state.windows()):
            return super().due(state)
        free = [who for who in state.awaiting() if state.board.limits_on(who).sitting != "must"]
        return [GM] if state.fallout or (state.running and not free) else free

    def choose(self, prompt: Prompt) -> Decision | None:
        view, window = prompt.view, prompt.window
        if isinstance(window, Step):
            return in_step(prompt, window)
        if window:
            return rolls.in_roll(prompt, view.roll(window.subject))
        if prompt.who != GM:
            return declare(prompt)
        for fallout in view.fallout:
            effect = {} if fallout.kind == "injury" else {"effect": ""}
            return {"move": "decide", "fallout": fallout.id, **effect}
        return {"move": "next_round"}

    def practise(self, view: State, offers: Offers[State]) -> Payload | None:
        if not any(each.kind == "monstrosity" for each in view.cast):
            return {"move": "add_monstrosity", "name": "The Sluice Wight", "cap": 6}
        offer = offers.one("start_endeavor", kind="monstrous")
        return offer.payload if offer else None

    def practise_other(self, view: State, offers: Offers[State], kind: str) -> Payload | None:
        rivals = [each.id for each in view.cast if each.kind == "npc"][:1]
        if kind in ("discovery", "stealth"):
            rivals = []
        elif not rivals:
            return {"move": "add_npc", "name": "A rival"}
        return {"move": "start_endeavor", "kind": kind, "foes": rivals}

    def outfit(self, table: Rehearsal[State], who: str, key: str, value: Any) -> bool:
        if key == "pool":
            faces = isinstance(value, list) and all(face in range(1, 7) for face in value)
            require(faces, "pool lists the faces of Blessing Dice, as [2, 4, 4].")
            counts = Counter(map(int, value))
            table.play("correct_pool", who=who, counts={str(n): counts[n] for n in range(1, 7)})
        return key == "pool"

    def for_scene(self, state: State, party: list[str], foes: list[str], cue: Payload) -> Payload:
        monstrous = [who for who in foes if state.character(who).kind == "monstrosity"]
        kind = cue.get("kind") if cue.get("move") == "start_endeavor" else ""
        against = [who for who in cue.get("foes", monstrous or foes) if who in foes]
        usual = "monstrous" if monstrous else "basic"
        return {"move": kind or usual, "party": party, "foes": against, "cap": 0}


TACTICS = Tactics()

"""How FAST's bots play."""

from collections.abc import Sequence
from typing import Any, ClassVar

from tableside import plugin
from tableside.games.fast.bots import encounters
from tableside.games.fast.bots.adventures import Adventures
from tableside.games.fast.bots.choices import Prompt, answer, is_over, push, take_turn
from tableside.games.fast.model.stages import Answering, Landing, Paying
from tableside.games.fast.model.state import State
from tableside.plugin import GM, Decision, Offers, Payload, Rehearsal, look_up

_SPARRING = ("Goon Squad", "Large Predator", "Young Vampire", "Adult Xenomorph")


def _is_caught(state: State) -> bool:
    """The chase has no round left, and waits for the GM to end it."""
    return bool(state.chase and state.chase.is_caught_at_haven and not (state.rolls or state.fight))


class Tactics(plugin.Tactics[State]):
    encounters = (encounters.Fight, encounters.Chase, encounters.Battle)
    in_adventures = Adventures()
    catalogue: ClassVar = {"move": "add", "hidden": False}
    makers: ClassVar = {"quick-stats": {"move": "quick_stats"}}
    other_kinds: ClassVar = {"chase": "A chase"}

    def due(self, state: State) -> Sequence[str]:
        if state.fight and not state.rolls and (not state.fight.turn or is_over(state)):
            return [GM]
        if _is_caught(state):
            return [GM]
        return super().due(state)

    def choose(self, prompt: Prompt) -> Decision | None:
        view, window = prompt.view, prompt.window
        if isinstance(window, Answering):
            return answer(prompt, window)
        if isinstance(window, Landing):
            offer = prompt.offers.one("late_token", roll=window.subject)
            return offer.payload if offer and prompt.may_spend else None
        if isinstance(window, Paying):
            user = view.character(view.roll(window.subject).by)
            cost = "damage" if user.hit_points > 6 else "die"
            return {"move": "pay_for_power", "roll": window.subject, "cost": cost}
        if prompt.who == GM and _is_caught(view):
            return {"move": "end_chase"}
        if prompt.who == GM:
            return {"move": "end_fight" if is_over(view) else "next_round"}
        if view.fight and not window:
            return take_turn(prompt, view.fight.turn)
        chosen = view.chase.pushing.chosen if view.chase and view.chase.pushing else []
        for who in view.chase.sides if view.chase else ():
            if view.voice(who) == prompt.who and who not in chosen:
                return push(prompt, who)
        for offer in prompt.offers.all("hold_fire"):
            if view.voice(offer.subject["who"]) == prompt.who:
                return offer.payload
        return None

    def practise(self, view: State, offers: Offers[State]) -> Payload | None:
        here = [each for each in view.cast if not each.is_craft]
        for hero in (each for each in here if not each.npc and each.wounds):
            mended = {"dead": False, "hit_points": hero.most_hit_points}
            return {"move": "correct", "subject": hero.id, "values": mended}
        foes = [each for each in here if each.npc]
        for fallen in (each for each in foes if not each.hit_points):
            return {"move": "retire", "who": fallen.id}
        if len(foes) < 2:
            entry = _SPARRING[len(view.characters) % len(_SPARRING)]
            return {"move": "add", "entry": entry, "hidden": False}
        offer = offers.one("start_fight")
        return offer.payload if offer else None

    def practise_other(self, view: State, offers: Offers[State], kind: str) -> Payload | None:
        """The fight's cast, with one of the party on the run."""
        move = self.practise(view, offers)
        if move and move["move"] != "start_fight":
            return move
        foe = next((each.id for each in view.cast if each.npc and not each.is_craft), "")
        hero = next((each.id for each in view.cast if not (each.npc or each.is_craft)), "")
        return {"move": "start_chase", "pursuer": foe, "pursued": hero, "haven": 4}

    def for_scene(self, state: State, party: list[str], foes: list[str], cue: Payload) -> Payload:
        if cue.get("move") == "start_chase":
            pursuer, pursued = cue.get("pursuer", foes[0]), cue.get("pursued", party[0])
            fleeing = pursuer in foes
            runner, rival = (pursued, pursuer) if fleeing else (pursuer, pursued)
            return {"move": "chase", "runner": runner, "rival": rival, "fleeing": fleeing}
        if ships := cue.get("ships"):
            own = [who for who in ships if not state.is_foe(who)]
            return {"move": "battle", "party": own, "foes": [it for it in ships if it not in own]}
        fighters = (it for it in foes if it in cue.get("whos", foes) or state.character(it).hidden)
        foes = [who for who in fighters if not state.character(who).is_craft]
        return {"move": "fight", "party": party, "foes": foes}

    def outfit(self, table: Rehearsal[State], who: str, key: str, value: Any) -> bool:
        names = value if isinstance(value, list) else [value]
        if key == "gear":
            known = {gear.name: key for key, gear in table.state.gear.items()}
            for name in names:
                table.play("take_gear", who=who, gear=look_up(name, known, "gear"))
        elif key == "aboard":
            people = {each.name: each.id for each in table.state.cast if not each.is_craft}
            aboard = [look_up(name, people, "character listed earlier") for name in names]
            for driver in aboard[:1]:
                table.play("board", who=who, driver=driver, riders=aboard[1:])
        return key in ("gear", "aboard")


TACTICS = Tactics()

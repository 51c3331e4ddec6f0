"""How an adventure calls for a Check, and judges a chase."""

from tableside.games.six_hs.model.state import State
from tableside.plugin import InAdventures, Payload


class Adventures(InAdventures[State]):
    builder = "build_character"
    encounters = ("start_chase",)
    closers = ("end_chase",)

    def call(self, who: str, intent: str) -> Payload:
        return {"move": "call_check", "rollers": [who], "intent": intent}

    def succeeded(self, state: State, roll: str) -> bool | None:
        return next((each.succeeds for each in state.landed if each.id == roll), None)

    def won(self, state: State, begun: Payload) -> bool | None:
        chase = next(reversed(state.chases.values()), None)
        if state.rolls or not (chase and chase.winners):
            return None
        return not all(state.character(who).npc for who in chase.winners)

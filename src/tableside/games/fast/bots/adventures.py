"""How an adventure calls for a task, and judges a fight or a chase."""

from tableside.games.fast.bots.encounters import sides_standing
from tableside.games.fast.model.sides import Side
from tableside.games.fast.model.state import State
from tableside.games.fast.moves.tasks import CallTask
from tableside.games.fast.rules import odds, pools
from tableside.plugin import InAdventures, Outlook, Payload


class Adventures(InAdventures[State]):
    encounters = ("start_fight", "start_chase")
    closers = ("end_fight", "end_chase")

    def call(self, who: str, intent: str) -> Payload:
        return {"move": "call_task", "whos": [who], "aim": intent}

    def outlook(self, view: State, call: CallTask) -> Outlook:
        own = pools.side(view, view.character(call.whos[0]), call.ability)
        own.add_edge(call.edge)
        other, rolled = call.opposition(view), _pool(view, own)
        if odds.is_unknown(view, other):
            chances = [(f"against {foe}", it) for foe, it in odds.by_stranger(own).items()]
            return Outlook(rolled, dict(chances[:2]))
        return Outlook(f"{rolled} against {other.dice}d6", {"": odds.chance(own, other)})

    def succeeded(self, state: State, roll: str) -> bool | None:
        last = state.last_roll
        return last.bouts[0].margin > 0 if last and last.id == roll else None

    def won(self, state: State, begun: Payload) -> bool | None:
        if state.rolls:
            return None
        if begun["move"] == "start_chase":
            return _chase_won(state, begun["pursuer"], begun["pursued"])
        standing = sides_standing(state)
        return standing == {False} if state.fight and len(standing) < 2 else None


def _pool(view: State, side: Side) -> str:
    """Dice that differ from the sheet's say whose they are, and why."""
    base, *rest = side.parts
    if not rest:
        return f"{side.ability.title()} {side.dice}d6"
    whose = f"{view.name(side.who)}’s " if base.label == side.label else ""
    more = (f"{'+' if it.dice > 0 else '−'}{abs(it.dice)}d6 {it.label}" for it in rest)
    return f"{whose}{base.label} {base.dice}d6 {' '.join(more)}"


def _chase_won(state: State, pursuer: str, pursued: str) -> bool | None:
    """Closing to Touching is a catch, as it is in a forecast."""
    if state.chase and state.chase.band:
        return None
    is_caught = bool(state.chase) or not state.character(pursued).hit_points
    return is_caught != state.is_foe(pursuer)

"""How an adventure calls for a check, and judges a fight or a duel."""

from tableside.games.script.model.characters import Hero
from tableside.games.script.model.roll import Roll
from tableside.games.script.model.state import State
from tableside.games.script.moves.roll.start import CallCheck
from tableside.games.script.rules import pools
from tableside.plugin import InAdventures, Outlook, Payload
from tableside.plugin.odds import whole_percent


class Adventures(InAdventures[State]):
    builder = "build_character"
    encounters = ("start_fight", "start_duel")
    closers = ("end_fight", "end_duel")

    def call(self, who: str, intent: str) -> Payload:
        return {"move": "call_check", "rollers": [who], "intent": intent}

    def outlook(self, view: State, call: CallCheck) -> Outlook:
        roll = call.draft(view, call.rollers[0])
        dice = pools.prepared(view, roll).dice
        held = " + ".join(f"{die.label} d{die.sides}" for die in dice)
        hero = view.character(roll.who)
        if roll.skill and isinstance(hero, Hero) and not hero.die(roll.skill):
            held += f" ({view.trait_name(roll.skill)} is untrained)"
        needed = "two dice" if roll.risk == 2 else f"{roll.risk} dice" if roll.risk > 2 else "a die"
        rolled = f"{held}, for {needed} of {roll.difficulty}+"
        plain, *pushed = pools.success_chances(view, roll).values()
        if pushed and pushed[0] > plain:
            return Outlook(rolled, {"": plain, "if you push": pushed[0]})
        if len(dice) < roll.risk and not plain:
            why = f"It takes {roll.risk} dice. Add a trained skill or an item, or it will fail."
            return Outlook(held, {}, why + _with_another_die(view, roll))
        return Outlook(rolled, {"": plain})

    def succeeded(self, state: State, roll: str) -> bool | None:
        """A partial success is a failure here, so let `failure` be a success at a price."""
        last = state.last_roll
        return last.verdict.complete if last and last.id == roll else None

    def won(self, state: State, begun: Payload) -> bool | None:
        if state.rolls:
            return None
        if begun["move"] == "start_duel":
            return None if state.duels else _duel_won(state, begun["first"], begun["second"])
        standing = state.sides_standing
        return standing == {False} if state.fight and len(standing) < 2 else None


def _with_another_die(view: State, roll: Roll) -> str:
    """The odds with the best die of the scene's or the roller's, for them to judge if it fits."""
    items = {key: it for key, it in view.items_of(roll.who).items() if it.die and not it.broken}
    usable = view.features | items
    if not usable:
        return ""
    best = max(usable, key=lambda key: usable[key].die)
    plain, *_ = pools.success_chances(view, roll.model_copy(update={"misc": [best]})).values()
    told = f" With {usable[best].name}, if it fits: {whole_percent(plain)} before any push."
    return told if plain else ""


def _duel_won(state: State, *duellists: str) -> bool:
    """The state lets go of a duel as it ends, so the last attack tells who won."""
    up = [who for who in duellists if state.character(who).health]
    if len(up) == 2 and (last := state.last_roll) and last.target:
        up = [last.who if last.verdict.complete else last.target]
    return any(not state.character(who).is_npc for who in up)

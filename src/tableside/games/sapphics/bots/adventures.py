"""How an adventure calls for a roll, judges a track or a race, and sets relationships."""

from tableside.games.sapphics.model.characters import Relationship
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.moves.roll.start import CallRoll
from tableside.games.sapphics.rules.narration import sentence
from tableside.games.sapphics.rules.play import Play
from tableside.games.sapphics.rules.roll.start import likely_odds
from tableside.plugin import GM, InAdventures, Offers, Outlook, Payload


class Adventures(InAdventures[State]):
    builder = "build_bottom"
    encounters = ("add_progress",)
    openers = ("finish_setup",)

    def call(self, who: str, intent: str) -> Payload:
        return {"move": "call_roll", "who": who, "intent": intent, "against": GM}

    def outlook(self, view: State, call: CallRoll) -> Outlook:
        person = view.person(call.who)
        stat = call.stat or person.best_stat
        odds = likely_odds(view, call.who, call.against, {"stat": stat})
        rolled = f"{stat.title()} d{person.stats[stat]}"
        if "Effect" in odds:
            return Outlook(rolled, {"before Aspects": odds["Effect"]})
        fair, hard = odds["Effect against Fair"], odds["Effect against Hard"]
        return Outlook(rolled, {"at Fair difficulty": fair, "at Hard": hard})

    def succeeded(self, state: State, roll: str) -> bool | None:
        last = state.last_roll
        return last.wins_effect(last.initiator) if last and last.id == roll else None

    def won(self, state: State, begun: Payload) -> bool | None:
        if state.rolls or not (scenery := state.as_scenery(begun["who"])):
            return None
        for track in scenery.progress:
            if track.finished:
                return not track.by or any(map(state.is_bottom, track.by))
        bottoms = (each.id for each in state.people if each.kind == "bottom")
        return False if all(map(state.is_overwhelmed, bottoms)) else None

    def closing(
        self, state: State, offers: Offers[State], begun: Payload, won: bool
    ) -> Payload | None:
        scenery = state.as_scenery(begun["who"])
        is_open = scenery and scenery.progress and not scenery.settled
        return {"move": "clear_progress", "who": begun["who"]} if is_open else None

    def tie(self, play: Play, who: str, other: str, statement: str, die: int) -> None:
        person, toward = play.state.person(who), play.state.person(other)
        if other not in person.relationships:
            person.related = True
            person.relationships[other] = Relationship(die=die, statement=statement)
            told = f"{person.name} on {toward.name}, d{die}: “{statement}”"
            play.say(sentence(told), about=[other], sheet=[who], bookkeeping=True)

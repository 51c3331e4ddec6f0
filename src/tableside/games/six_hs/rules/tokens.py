"""Handing out Blessings, Inspirations and Level-ups."""

from typing import Literal

from tableside.games.six_hs.model.characters import Person
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.rules.play import Play

Token = Literal["blessings", "inspirations", "level_ups"]


PARTY = "party"


TOKEN_NAMES = {
    "blessings": "a Blessing",
    "inspirations": "an Inspiration",
    "level_ups": "a Level-up",
}


def receivers(state: State, who: str) -> list[Person]:
    return state.party if who == PARTY else [state.actor(who)]


def grant(play: Play, who: str, token: Token, amount: Literal[1, -1] = 1) -> None:
    for person in receivers(play.state, who):
        setattr(person, token, getattr(person, token) + amount)
    name = "Everyone" if who == PARTY else play.state.name(who)
    rule = "level-ups" if token == "level_ups" else "tokens"
    told = f"{name} {'gains' if amount > 0 else 'gives back'} {TOKEN_NAMES[token]}."
    play.say(told, rule=rule, sheet=[] if who == PARTY else [who])

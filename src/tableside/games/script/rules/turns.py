"""What a turn is in either kind of combat: when it may be spent, and what ends with it."""

from collections.abc import Iterable

from tableside.games.script.model.characters import Actor, Hero
from tableside.games.script.model.fight import Fight
from tableside.games.script.model.state import State
from tableside.plugin import fact, require


def begin(fight: Fight, actors: Iterable[Actor]) -> None:
    actors = list(actors)
    fight.stunned = [each.id for each in actors if each.stunned]
    fight.pinned = [each.id for each in actors if each.pinned]


def end(state: State, fight: Fight) -> None:
    for who in fight.stunned:
        state.character(who).stunned = False
    for who in fight.pinned:
        state.character(who).pinned = False
    fight.stunned, fight.pinned = [], []


def require_turn(view: State, who: str) -> None:
    """In a fight, an attack or a breather is one's action for the round."""
    require(not _out_of_turn(view, who), _out_of_turn(view, who))


@fact
def _out_of_turn(view: State, who: str) -> str:
    if not (fight := view.fight_of(who)):
        return ""
    if fight.style != "popcorn":
        return f"{view.name(who)} acts by locking in a plan."
    if fight.turn != who or not fight.stage:
        return f"It is not {view.name(who)}’s turn."
    return f"{view.name(who)} has acted this turn." if fight.used_turn else ""


def use_turn(state: State, who: str) -> None:
    if fight := state.fight_of(who):
        fight.used_turn = True


def breathe(hero: Hero, focus: int) -> str:
    hero.focus += focus
    return f"{hero.name} takes a breather: +{focus} focus, to {hero.focus}."


def take_cover(actor: Actor) -> str:
    actor.in_cover = True
    return f"{actor.name} takes cover: +1 Difficulty to hit them."

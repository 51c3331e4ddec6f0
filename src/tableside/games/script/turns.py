"""What a turn is in either kind of combat: when it may be spent, and what ends with it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tableside.engine import require
from tableside.games.script.characters import Actor, Hero

if TYPE_CHECKING:
    from tableside.games.script.fight import Fight
    from tableside.games.script.state import State


def begin(fight: "Fight", actors: Iterable[Actor]) -> None:
    actors = list(actors)
    fight.stunned = [each.id for each in actors if each.stunned]
    fight.pinned = [each.id for each in actors if each.pinned]


def end(state: "State", fight: "Fight") -> None:
    for who in fight.stunned:
        state.character(who).stunned = False
    for who in fight.pinned:
        state.character(who).pinned = False
    fight.stunned, fight.pinned = [], []


def require_turn(view: "State", who: str) -> None:
    """In a fight, an attack or a breather is one's action for the round."""
    if fight := view.fight_of(who):
        name = view.name(who)
        require(fight.style == "popcorn", f"{name} acts by locking in a plan.")
        require(fight.turn == who and fight.stage, f"It is not {name}’s turn.")
        require(not fight.used_turn, f"{name} has acted this turn.")


def use_turn(state: "State", who: str) -> None:
    if fight := state.fight_of(who):
        fight.used_turn = True


def breathe(hero: Hero, focus: int) -> str:
    hero.focus += focus
    return f"{hero.name} takes a breather: +{focus} focus, to {hero.focus}."

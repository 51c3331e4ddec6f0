"""What the templates work out from a view. They know this module as `show`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from tableside.games.script.dice.judge import written
from tableside.games.script.model.catalogue import CATALOGUE
from tableside.games.script.model.characters import ARMOUR, ATTRIBUTES, TOP_LEVEL, Actor, Hero
from tableside.games.script.model.roll import Roll
from tableside.games.script.model.state import State
from tableside.games.script.moves.attacks import usual_weapon
from tableside.games.script.moves.roll.start import CallCheck
from tableside.games.script.moves.setting import OPEN_HEADINGS
from tableside.games.script.rules.blows import lead
from tableside.games.script.rules.conditions import tags
from tableside.games.script.rules.levels import price
from tableside.games.script.rules.narration import (
    hindered,
    payment,
    planned,
    result,
    shown,
    title,
    verdict,
    working,
)
from tableside.games.script.rules.pools import forecast, landed, points, prepared, success_chances
from tableside.plugin import Die, Offer, fact

__all__ = [
    "ARMOUR",
    "ATTRIBUTES",
    "CATALOGUE",
    "OPEN_HEADINGS",
    "forecast",
    "hindered",
    "lead",
    "payment",
    "planned",
    "points",
    "prepared",
    "price",
    "result",
    "shown",
    "tags",
    "title",
    "usual_weapon",
    "verdict",
    "working",
    "written",
]

MOST_FORECAST = 8
CROWD = 30  # in a longer list of enemies, Attack is only on their sheets
# The sheet's own moves that an errand in town is likely to lead to.
ERRAND_MOVES = {
    "shop": ("take_item", "make_item"),
    "smith": ("remove_rust", "repair"),
    "rest": ("heal", "breather"),
}


@fact
def is_quiet(view: State) -> bool:
    return not (view.rolls or view.last_roll or view.fight or view.duels or view.town)


def skills(view: State, hero: Hero) -> list[str]:
    """The trained ones, best first, then any that is only marked."""
    held = (key for key in view.skills if hero.level(key) or key in hero.marked)
    return sorted(held, key=hero.level, reverse=True)


def cast_lists(view: State, own: Sequence[Actor]) -> dict[str, list[Actor]]:
    """By title. One's own are on their sheets."""
    mine = {each.id for each in own}
    rest: list[Actor] = [it for it in view.at_hand if it.id not in mine]
    return {
        "The party": [each for each in rest if not each.is_enemy],
        "Enemies and NPCs": [each for each in rest if each.is_enemy],
    }


def unthrown(roll: Roll) -> list[Die]:
    return [Die(die.sides, die.label) for die in roll.dice]


def queued(view: State, mine: Collection[str], *, batched: bool) -> list[Roll]:
    """The unthrown rolls that share one card: other people's, and those that one tap throws."""
    return [
        roll
        for roll in view.rolls.values()
        if not roll.thrown
        and (roll.in_tier or len(view.rolls) > 1)
        and (roll.who not in mine or (batched and view.character(roll.who).is_npc))
    ]


def best_first(view: State, roll: Roll, pushes: Sequence[Offer]) -> list[Offer]:
    """The first offered push is the lit one, and a hit for nothing should not be."""
    cheapest = landed(view, roll).cheapest() if len(pushes) > 1 else None
    return list(reversed(pushes) if cheapest and not cheapest.damage else pushes)


def worth_pushing(view: State, roll: Roll) -> set[int]:
    """The places of the dice to offer. An attack that cannot hit has none."""
    dice = landed(view, roll)
    return set() if roll.target and not dice.cheapest() else dice.worth_raising()


def is_decided(view: State) -> bool:
    """Whether the fight had two sides, and one of them is down."""
    return len(view.sides_standing) < len({it.is_enemy for it in view.fighters})


def crit_traits(view: State, hero: Hero) -> list[str]:
    rolled = (hero.crit.skill, hero.crit.attribute) if hero.crit else ()
    known = (trait for trait in rolled if trait in hero.marked or trait in ATTRIBUTES)
    return [trait for trait in known if hero.level(trait) < TOP_LEVEL]


def can_use_crit(view: State, hero: Hero) -> bool:
    """The discount lapses at the next roll, so it is no news to a hero who cannot pay."""
    return any(price(view, hero, trait).xp <= hero.xp for trait in crit_traits(view, hero))


def called(view: State, call: CallCheck) -> Iterator[tuple[str, Mapping[str, Fraction]]]:
    """Each roller's pool and chances, in a check that the GM is about to call.

    Where the GM names no skill, each is taken to use their best.
    """
    for who in call.rollers[:MOST_FORECAST]:
        roll, actor = call.draft(view, who), view.character(who)
        if isinstance(actor, Hero):
            roll.skill = roll.skill or next(iter(skills(view, actor)), "")
        dice = ", ".join(f"{it.label} d{it.sides}".strip() for it in prepared(view, roll).dice)
        yield f"{actor.name}, with {dice}", success_chances(view, roll)


def points_typed(answers: Mapping[str, Any], field: str) -> int:
    """The builder's total as it is typed, overspent or not."""
    typed = (value for name, value in answers.items() if name.startswith(f"{field}."))
    return sum(value for value in typed if isinstance(value, int))

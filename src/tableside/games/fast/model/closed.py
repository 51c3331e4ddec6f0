"""What the players are shown of a foe whose sheet is closed."""

from collections.abc import Collection, Mapping

from tableside.games.fast.dice.judge import DIFFICULTY
from tableside.games.fast.model.catalogue import ABILITIES, TRAITS, Gear, Power
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.roll import Roll
from tableside.games.fast.model.sides import Part, Side
from tableside.games.kit.foes import SIXTHS, in_sixths, lines

GUESS = DIFFICULTY["hard"]  # the dice that a bot expects of a stranger
_IN_SIGHT = ("npc", "dead", "stances", "momentum", "set_aside", "seats", "aboard", "technology")
_UNSEEN = ("recharging", "potion", "diverted", "maturing")  # effects


def withheld_figure(figure: Figure) -> Figure:
    blank = figure.withholding(
        *_IN_SIGHT,
        abilities=dict.fromkeys(ABILITIES, GUESS),
        hit_points=in_sixths(figure.hit_points, figure.most_hit_points),
        most_hit_points=SIXTHS,
    )
    blank.kind = "person" if figure.disguise_of and not figure.is_craft else figure.kind
    blank.effects = [each for each in figure.effects if each.kind not in _UNSEEN]
    return blank


def _withheld_side(side: Side, *, acts: bool) -> Side:
    """Its dice are known once they are thrown, but not where they came from."""
    is_seen = acts or bool(side.thrown) or not side.weapon
    return side.showing(
        *("who", "ability", "momentum", "cursed", "token", "ready", "intent", "thrown"),
        label=side.label if is_seen else "",
        parts=[Part(side.label, side.dice)] if side.thrown else [],
        weapon=side.weapon.model_copy(update={"dice": 0}) if side.weapon and is_seen else None,
    )


def withheld_roll(roll: Roll, closed: Collection[str]) -> Roll:
    if not any(side.who in closed for side in roll.sides):
        return roll
    bouts = []
    for bout in roll.bouts:
        seen = bout.model_copy()
        if bout.actor.who in closed:
            seen.actor = _withheld_side(bout.actor, acts=True)
        if bout.other.who in closed:
            seen.other = _withheld_side(bout.other, acts=False)
            if roll.kind == "attack" and not bout.other.thrown:
                seen.other.label = seen.other.ability = ""
        bouts.append(seen)
    return roll.model_copy(update={"bouts": bouts})


def sheet_lines(
    figure: Figure, gear: Mapping[str, Gear], powers: Mapping[str, Power]
) -> dict[str, str]:
    return lines(
        {
            "Hit points": f"{figure.hit_points:,} of {figure.most_hit_points:,}",
            "Shields": f"{figure.shields:,}" if figure.is_ship else "",
            "Own Armor": f"{figure.armor:,}" if figure.armor else "",
            **{each.title(): f"{dice}d6" for each, dice in figure.abilities.items()},
            "Powers": [powers[key].name for key in figure.powers],
            "Traits": [TRAITS[key].name for key in figure.traits],
            "Gear": [gear[item.gear].name for item in figure.items],
        }
    )

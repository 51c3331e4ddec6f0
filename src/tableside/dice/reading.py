"""Says in words how an expression was read."""

from math import inf

from tableside.dice.tree import (
    COMPARISONS,
    Bump,
    Condition,
    Count,
    Dice,
    Explode,
    Keep,
    Modifier,
    Node,
    Number,
    Operation,
    Reroll,
)

_PHRASES = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {}",
    "//": "{} divided by {}, rounded down",
    "negative": "minus {}",
    "floor": "{}, rounded down",
    "ceil": "{}, rounded up",
    "round": "{}, rounded to the nearest with halves up",
    "abs": "the absolute value of {}",
    ">=": "whether {} is at least {}",
    ">": "whether {} is more than {}",
    "<=": "whether {} is at most {}",
    "<": "whether {} is less than {}",
    "=": "whether {} is exactly {}",
}
_RANKS = {"min": "lowest", "max": "highest", "median": "median"}


def reading(node: Node) -> str:
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Dice):
        return _dice(node)
    if node.name == "brackets":
        return reading(node.operands[0])
    parts = [_operand(operand, node.name, at) for at, operand in enumerate(node.operands)]
    if node.name in _RANKS:
        return f"the {_RANKS[node.name]} of {', '.join(parts[:-1])} and {parts[-1]}"
    return _PHRASES[node.name].format(*parts)


def _operand(node: Node, within: str, position: int) -> str:
    """Bracketed wherever the words could otherwise be grouped in two ways."""
    while isinstance(node, Operation) and node.name == "brackets":
        node = node.operands[0]
    words = reading(node)
    if not isinstance(node, Operation):
        return f"({words})" if "," in words else words
    in_order = node.name in ("+", "-") and within in ("+", "-") and position == 0
    whole_side = within in (*COMPARISONS, "floor", "ceil", "round") and node.name in "+-*/"
    return words if in_order or whole_side else f"({words})"


def _dice(dice: Dice) -> str:
    name = f"{dice.number}d{dice.sides} capped at {dice.cap}" if dice.cap else None
    phrases = [_modifier(modifier, dice) for modifier in dice.modifiers]
    return ", ".join([name or f"{dice.number}{dice.die}", *phrases[:1]]) + "".join(
        f", then {phrase}" for phrase in phrases[1:]
    )


def _modifier(modifier: Modifier, dice: Dice) -> str:
    match modifier:
        case Keep(number, highest, drop):
            verb = "dropping" if drop else "keeping"
            return f"{verb} the {'highest' if highest else 'lowest'} {number}"
        case Reroll(on, once):
            return f"rerolling {_faces(on)} {'once' if once else 'until none is left'}"
        case Explode(on, compound):
            return f"{'compounding' if compound else 'exploding'} on {_faces(on)}"
        case Bump(on):
            faces = "1" if on.high == 1 else f"{on.high} or less"
            return f"bumping {'together ' if dice.number > 1 else ''}on {faces}"
        case Count(on):
            return f"counting the dice that show {_faces(on)}"


def _faces(on: Condition) -> str:
    if on.high == inf:
        return f"{on.low} or more"
    return f"{on.high} or less" if on.low == -inf else str(on.low)

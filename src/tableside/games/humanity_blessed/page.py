"""What the templates work out from a view. They know this module as `show`."""

from fractions import Fraction
from typing import NamedTuple

from tableside.games.humanity_blessed.dice.judge import SIZES
from tableside.games.humanity_blessed.model import conditions, upgrades
from tableside.games.humanity_blessed.model.catalogue import CATALOGUE
from tableside.games.humanity_blessed.model.characters import Person
from tableside.games.humanity_blessed.model.endeavor import SPACES
from tableside.games.humanity_blessed.model.roll import Bonus, Roll, Roller, Side
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.moves.endeavors.declare import may_declare
from tableside.games.humanity_blessed.rules.ability import ability_of
from tableside.games.humanity_blessed.rules.endeavors import clash, drawing, spending, wording
from tableside.games.humanity_blessed.rules.endeavors.agenda import routine_of
from tableside.games.humanity_blessed.rules.roll import odds, recipes
from tableside.games.humanity_blessed.rules.roll.narration import arithmetic, names, signed, so_far
from tableside.games.humanity_blessed.rules.roll.recipes import AID_IN_SHORT, die_name
from tableside.games.kit.bumping import BumpingDie
from tableside.plugin import GM, Offer, Offers, Seat, fact

__all__ = [
    "AID_IN_SHORT",
    "CATALOGUE",
    "SIZES",
    "ability_of",
    "arithmetic",
    "conditions",
    "die_name",
    "drawing",
    "may_declare",
    "names",
    "routine_of",
    "signed",
    "so_far",
    "upgrades",
    "wording",
]

_ROLL_MOVES = ("spark", "succeed_by_history", "borrow_die", "exert_fame", "take_aid", "subtract")
_BOARD_MOVES = ("set_terms", "limit_bids", "admit", "add_button", "add_line", "end_endeavor")
SHOP_MOVES = tuple(f"upgrade_{it}" for it in ("stat", "ability", "history", "lifestyle", "item"))
FREE_MOVES = ("shift_stat", "swap_ability", "edit_history")


class Waiting(NamedTuple):
    """A die that has yet to be thrown."""

    sides: int
    label: str


def die_label(die: BumpingDie) -> str:
    return f"{die.label}, dc{die.top}" if die.top < die.sides or die.sides == 1 else die.label


def dice_to_throw(view: State, roll: Roll, roller: Roller) -> list[Waiting]:
    return [
        Waiting(each.sides, die_label(each))
        for each in recipes.recipe(view, roll, roller).dice.dice
    ]


def modifiers(view: State, roll: Roll, side: Side) -> list[str]:
    """What will bear on a side's dice, in words."""
    found: list[str] = []
    for roller in side.rollers:
        if not roller.landed:
            recipe = recipes.recipe(view, roll, roller)
            found += [f"{label} {signed(amount)}" for label, amount in recipe.flats]
            if not recipes.can_bump(view, roller):
                found.append("No bumps")
            if recipe.dice.bonus:
                found.append("+1 for each bump")
            if roller.famous:
                found.append("Famous +dc2")
    if recipes.is_weak(view, side):
        found.append("Weakness: no Help or aid")
    if not (side.landed or roll.opening):
        found += [
            f"{a.label} {die_name(a.cap)} if behind" for a in recipes.aids(view, roll, side)[:1]
        ]
    return found


@fact
def chances(view: State, key: str, who: str) -> dict[str, Fraction]:
    """From one character's side of a roll, while dice are still to come."""
    roll = view.roll(key)
    if all(side.landed for side in roll.sides):
        return {}
    side = roll.side_of(who)
    found = odds.named(view, roll, side.lead)
    return (
        found
        if roll.is_check or roll.opening or not odds.can_be_known(view, roll)
        else {f"{names(view, side)} to win": p for p in found.values()}
    )


def at_stake(view: State, roll: Roll) -> str:
    """What a roll in an Endeavor would bring, so that its roller can weigh a spend."""
    if not (view.running and view.board.has_line) or roll.opening:
        return ""
    if roll.defence:
        may_capture = clash.risk(view, roll.attack.lead, roll.defence.lead)
        prize = ", and may try to capture the loser" if may_capture else ""
        return f"The winner gains spaces{prize}." if roll.purpose == "action" else ""
    if roll.purpose == "glimmer":
        return "Succeed, and it is yours. Fail, and it stays where it is."
    if roll.purpose in ("capture", "summon-capture"):
        return f"Fail, and {view.name(roll.attack.lead)} is captured, and out."
    if roll.purpose != "action":
        return ""
    gain = f"{SPACES[0]} or more spaces along the line. Fail, and you only miss that move."
    if view.board.kind == "discovery" and not view.board.goal:
        gain += " Distance wins nothing here, and far glimmers are harder to open."
    if roll.part == "focal":
        return f"What you won by leading is safe. Succeed, and you gain another {gain}"
    return f"Succeed, and you gain {gain}"


def reactions(offers: Offers[State], roll: Roll, who: str) -> list[Offer]:
    """What a character could do about a roll, apart from throwing, Help and passing."""
    if who == GM:
        boons = offers.all("use_ability", at=roll.id, ability="blessed-charity")
        return [*offers.all("force_reroll", roll=roll.id), *boons]
    own = _ROLL_MOVES if who in roll.members else ()
    found = [offer for move in own for offer in offers.all(move, roll=roll.id, who=who)]
    found += offers.all("use_ability", at=roll.id, who=who)
    if roll.stage.kind == "reacting" and who in roll.members:
        found += offers.all("recharge", who=who)
    forced = offers.all("force_reroll", roll=roll.id) if roll.stage.kind == "forcing" else []
    return found + [offer for offer in forced if offer.subject["who"] != who]


def can_step_in(offers: Offers[State], roll: Roll, whos: list[str]) -> bool:
    return any(
        offers.one("help", roll=roll.id, who=who)
        or (who in roll.members and offers.one("throw", roll=roll.id, who=who))
        or reactions(offers, roll, who)
        for who in whos
    )


def is_their_side(view: State, roll: Roll, who: str, defending: bool) -> bool:
    """Whether this is plainly the side that an onlooker would Help."""
    allied = [view.are_allies(who, side.lead) for side in roll.sides]
    return roll.is_check or (allied[defending] and not all(allied))


def action_in_hand(view: State, seat: Seat) -> str:
    """The long action that stands in front of the stage: the newest that this seat is in."""
    own = (it for it in view.long_actions.values() if any(map(seat.speaks_for, it.people)))
    return "" if view.running else next(reversed([it.id for it in own]), "")


def spenders(view: State, seat: Seat, whos: list[str]) -> list[Person]:
    """The one player's character among these whose Blessings a card should count, if any."""
    people = [] if seat.is_gm else [view.character(who) for who in dict.fromkeys(whos)]
    heroes = [each for each in people if not each.summoner]
    return [] if heroes[1:] else heroes


def why_no_help(view: State, seat: Seat, roll: Roll) -> str:
    """For a player whose roll has fallen short."""
    own = (who for side in roll.sides for who in side.rolling if seat.speaks_for(who))
    known = (who for who in own if who in view.characters and not seat.is_gm)
    return next(filter(None, (spending.after_a_roll(view, roll, who) for who in known)), "")


def faces_added(bonus: Bonus) -> str:
    """How a die of Help or aid that bumped comes to its amount, as in "1 + 2"."""
    counted = [min(die.face, bonus.cap) for die in bonus.dice]
    return " + ".join(map(str, counted)) if counted[1:] and sum(counted) == bonus.amount else ""


def next_to_declare(view: State, own: list[str]) -> str:
    """A summoner before their summons."""
    return min(own, key=lambda who: view.board.token(who).placed)


def own_summons(view: State, seat: Seat) -> list[Person]:
    people = (view.character(token.who) for token in view.board.active) if view.running else ()
    return [each for each in people if each.summoner and seat.speaks_for(each.id)]


def summons_to_name(view: State, seat: Seat) -> list[Person]:
    """A player's that have yet to roll."""
    own = own_summons(view, seat) if may_declare(view) and not seat.is_gm else []
    return [it for it in own if not view.board.token(it.id).past]


def last_rollers(view: State) -> list[str]:
    """Those in the roll that has just landed, while no other has begun."""
    return view.last_roll.members if view.last_roll and not view.rolls else []


def board_tools(offers: Offers[State]) -> list[Offer]:
    return [offer for move in _BOARD_MOVES for offer in offers.all(move)]


def sheet_stats(view: State) -> list[str]:
    return [*view.stats, *([view.added_stat] if view.added_stat not in ("", *view.stats) else [])]


def background(view: State, person: Person) -> str:
    if person.withheld:
        return "NPC" if person.kind == "npc" else person.kind.title()
    if person.kind == "monstrosity":
        return f"Monstrosity · dc{person.cap} · stamina {person.stamina}"
    if person.kind == "summon":
        return f"{view.name(person.summoner)}’s summon · dc{person.cap}"
    if person.is_npc:
        return "NPC"
    return f"{person.lifestyle.title()} · {CATALOGUE.values[person.values].name}"

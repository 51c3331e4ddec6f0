"""What the templates work out from a view. They know this module as `show`."""

from collections.abc import Iterator
from typing import NamedTuple

from tableside.engine import Offer, Offers
from tableside.games.fast import arms, protection
from tableside.games.fast.catalogue import ABILITIES, TABLES, TRAITS, Entry, Gear
from tableside.games.fast.figures import Figure
from tableside.games.fast.forecast import Forecast, forecast
from tableside.games.fast.landing import TOPICS
from tableside.games.fast.measures import BANDS, band_of, span, time_of_day
from tableside.games.fast.moves.attacks import describe
from tableside.games.fast.moves.stances import STANCES
from tableside.games.fast.pools import side
from tableside.games.fast.protection import armor, shields
from tableside.games.fast.sides import Bout, Part, Side
from tableside.games.fast.state import State

__all__ = [
    "ABILITIES",
    "BANDS",
    "STANCES",
    "TABLES",
    "TOPICS",
    "armor",
    "band_of",
    "shields",
    "side",
    "time_of_day",
]

USED_FOR = {
    "awareness": "Noticing, reacting",
    "body": "Might, endurance",
    "charisma": "Persuading, leading",
    "combat": "Weapons, battle",
    "cunning": "Stealth, locks, crime",
    "knowledge": "Learning, science",
    "mind": "Reason, recall",
    "primal": "The wild, animals",
    "privilege": "Money, rank, pull",
    "spirit": "Will, empathy",
    "swift": "Speed, deftness",
    "tech": "Machines",
}
SHELVES = {
    "all": "Everything",
    "characters": "Characters",
    "creatures": "Creatures",
    "gear": "Gear",
    "craft": "Vehicles and ships",
}
_SHELF_OF = {
    **dict.fromkeys(("Creature", "Homebrew"), "creatures"),
    **dict.fromkeys(("Vehicle", "Starship", "Starbase"), "craft"),
}


class Row(NamedTuple):
    name: str
    group: str
    summary: str
    offer: Offer


def shelf(view: State, offers: Offers[State], name: str, hidden: bool) -> Iterator[Row]:
    entries, gear = view.entries, view.gear
    for offer in offers.all("add", hidden=hidden):
        entry = entries[offer.subject["entry"]]
        if name in ("all", _SHELF_OF.get(entry.group, "characters")):
            yield Row(entry.name, entry.group, entry_summary(view, entry), offer)
    for offer in offers.all("equip") if name in ("all", "gear") else ():
        yield Row(offer.label, "Gear", gear_summary(gear[offer.subject["gear"]]), offer)


def entry_summary(view: State, entry: Entry) -> str:
    dice = sorted(entry.dice.items(), key=lambda each: -each[1])
    facts = [f"{ability.title()} {n}" for ability, n in dice if n]
    facts += [f"{'else' if dice else 'all'} {entry.rest}d6"] if entry.rest else []
    facts += [f"{entry.hit_points:,} hp", *[f"Armor {entry.armor}"] * bool(entry.armor)]
    facts += [f"FTL {entry.ftl}"] * bool(entry.ftl) + [f"{entry.seats} seats"] * bool(entry.seats)
    facts += ["powers"] * bool(entry.picks) + list(entry.companions)
    facts += [view.powers[key].name for key in entry.powers]
    facts += [TRAITS[key].name for key in entry.traits]
    return f"{', '.join(facts)}. {entry.about}"


def gear_summary(gear: Gear) -> str:
    facts = [describe(weapon) for weapon in gear.weapons]
    facts += [f"Armor {gear.armor}"] * bool(gear.armor) + [f"+{gear.body}d6 Body"] * bool(gear.body)
    facts += [f"Psychic Armor {gear.psychic_armor}"] * bool(gear.psychic_armor)
    facts += [f"{gear.air_hours} hours of air"] * bool(gear.air_hours)
    facts += [f"stops {element}" for element in gear.protects]
    if gear.helps:
        facts.append(f"+{gear.dice}d6 {' or '.join(map(str.title, gear.helps))} {gear.when}")
    return f"{'; '.join(facts)}. {gear.about}" if facts else gear.about


def traits(figure: Figure) -> list[tuple[str, str]]:
    """What it is by nature or by build: a name and a line for each."""
    found = []
    for key in figure.traits:
        element = f" ({figure.element})" if key in ("immunity", "breath") else ""
        found.append((TRAITS[key].name + element, TRAITS[key].about))
    found += [(TABLES.systems[key].name, TABLES.systems[key].about) for key in figure.systems]
    if figure.acid:
        splash = f"Its wounds splash someone within 1 m for {figure.acid}, and eat Armor."
        found.append(("Acidic blood", splash))
    if figure.kind == "ghost":
        found.append(("Incorporeal", "Only magic and the mind can hurt it."))
    return found


def conditions(view: State, figure: Figure) -> list[str]:
    stances = (STANCES[each].tag for each in figure.stances)
    effects = (tag for _, _, tag in running(view, figure))
    return list(filter(None, (figure.condition, *stances, *effects)))


def running(view: State, figure: Figure) -> Iterator[tuple[str, str, str]]:
    """Each effect and hazard on a figure: the move that ends it, its id, and its tag."""
    for effect in figure.effects:
        left = "" if effect.until is None else span(effect.until - view.clock, view.round_length)
        yield "end_effect", effect.id, f"{effect.label} · {left}" if left else effect.label
    for each in figure.exposures:
        due = span(each.due - view.clock, view.round_length)
        yield "relieve", each.id, f"{each.weapon.name} · {each.weapon.dice}d6 in {due}"


def sum_of(side: Side) -> str:
    (first, dice), *rest = side.parts or [Part(side.label, 0)]
    more = [f"{'+' if n > 0 else '−'} {abs(n)}d6 {label}" for label, n in rest]
    more += [f"and {side.momentum} momentum"] * bool(side.momentum)
    more += ["with a story token"] * side.token + ["cursed"] * side.cursed
    return " ".join([first if first == f"{dice}d6" else f"{dice}d6 {first}", *more])


def outlook(view: State, bout: Bout) -> list[tuple[Side, Forecast]]:
    """An attack against each way in which its target might defend."""
    ways = arms.defences(view, bout).values()
    return [(way, forecast(view, bout.model_copy(update={"other": way}))) for way in ways]


def why_harmless(view: State, bout: Bout) -> str:
    target, weapon = view.character(bout.other.who), bout.actor.weapon
    return protection.immunity(view, target, weapon) if weapon else ""


def beaten(view: State) -> str:
    """The side with nobody left standing, if there is one."""
    standing: dict[bool, bool] = {}
    for each in fighters(view):
        if each.kind != "vehicle":
            side_is_npc = view.character(view.voice(each.id)).npc
            rises = "unstoppable" in each.traits and "weakness" not in each.stances
            up = each.hit_points or (not each.dead and (rises or each.has("regeneration")))
            standing[side_is_npc] = standing.get(side_is_npc, False) or bool(up)
    down = ["NPC" if npc else "hero" for npc, up in standing.items() if not up]
    return "Everyone" if down[1:] else f"Every {down[0]}" if down else ""


def fighters(view: State) -> list[Figure]:
    """In turn order, with the vehicles last."""
    whos = dict.fromkeys([*view.fight.order, *view.fight.at] if view.fight else ())
    return [each for who in whos if (each := view.character(who)).in_play]

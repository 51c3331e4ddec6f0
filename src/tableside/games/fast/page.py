"""What the templates work out from a view. They know this module as `show`."""

from collections.abc import Iterator

from tableside.games.fast.model import tracker
from tableside.games.fast.model.catalogue import ABILITIES, ABILITIES_OF, TABLES, TRAITS
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.measures import (
    ASTRONOMICAL,
    counted,
    dice_in_words,
    span,
    time_of_day,
)
from tableside.games.fast.model.roll import Roll
from tableside.games.fast.model.shelves import SHELVES, shelf
from tableside.games.fast.model.sides import Bout, Part, Side
from tableside.games.fast.model.state import State
from tableside.games.fast.model.summaries import gear_summary, trait_name
from tableside.games.fast.model.tracks import Chase
from tableside.games.fast.moves.stances import STANCES
from tableside.games.fast.rules import arms, chases, death, protection
from tableside.games.fast.rules.damage import join
from tableside.games.fast.rules.odds import STRANGERS, Prospects, is_unknown, prospects
from tableside.games.fast.rules.pools import side, source
from tableside.games.fast.rules.protection import armor, shields
from tableside.games.fast.rules.roll.consequences import TOPICS
from tableside.games.fast.rules.roll.telling import outcome
from tableside.plugin import fact, listed

__all__ = [
    "ABILITIES",
    "ASTRONOMICAL",
    "SHELVES",
    "STANCES",
    "TABLES",
    "TOPICS",
    "armor",
    "dice_in_words",
    "gear_summary",
    "is_unknown",
    "outcome",
    "shelf",
    "shields",
    "side",
    "time_of_day",
    "tracker",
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
_ON_A_SHIP = {
    "awareness": "Sensors",
    "body": "Hull",
    "combat": "Weapons",
    "knowledge": "Databanks",
    "swift": "Engines",
    "tech": "Systems",
}


def traits(figure: Figure) -> list[tuple[str, str]]:
    """What it is by nature or by build: a name and a line for each."""
    found = [(trait_name(key, figure.element), TRAITS[key].summary) for key in figure.traits]
    found += [(TABLES.systems[key].name, TABLES.systems[key].summary) for key in figure.systems]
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
    if side.momentum:
        more.append(f"and {side.momentum} momentum")
    if side.token:
        more.append("with a story token")
    if side.cursed:
        more.append("cursed")
    if not more and first == side.label:
        return ""  # its label says it all
    return " ".join([first if first == f"{dice}d6" else f"{dice}d6 {first}", *more])


def stays_in_sight(last: Roll, still_open: list[Roll]) -> bool:
    return not still_open or all(map(is_called, (last, *still_open)))


@fact
def just_now(view: State) -> str:
    """A fight's last roll in one line."""
    if not (view.fight and (roll := view.last_roll)):
        return ""
    first, *others = roll.bouts
    totals = "" if others else f", {first.actor.total} v {first.other.total}"
    return join(f"Just now: {roll.title}{totals}.", outcome(roll), *(it.harm for it in roll.bouts))


def last_round(view: State) -> str:
    """A chase's, since its card stands above the round's result."""
    roll = view.last_roll
    return chases.in_short(view, roll.bouts) if roll and roll.kind == "chase" else ""


def is_called(roll: Roll) -> bool:
    """The GM asked for it, perhaps of a whole group."""
    return roll.kind == "task" and not roll.by


@fact
def calls_on(view: State, who: str) -> tuple[tuple[str, str], ...]:
    """Each ability that the GM is waiting for them to roll, and the roll."""
    called = ((roll.bouts[0].actor, roll.id) for roll in view.rolls.values() if is_called(roll))
    return tuple((it.ability, roll) for it, roll in called if it.who == who and not it.ready)


def outlook(view: State, bout: Bout) -> list[tuple[Side, Prospects]]:
    """An attack against each way in which its target might defend."""
    ways = arms.defences(view, bout).values()
    return [(way, prospects(view, bout.model_copy(update={"other": way}))) for way in ways]


def what_they_may_roll(view: State, who: str) -> str:
    """What the odds against a closed sheet go by."""
    if dice := view.most_rolled(who):
        return f"The most that they have rolled in this fight is {dice}d6."
    return f"The odds suppose {listed(f'{it}d6 for {foe}' for foe, it in STRANGERS.items())}."


def is_sure_to_kill(view: State, bout: Bout) -> bool:
    ways = arms.defences(view, bout).values()
    return all(death.is_sure_to_kill(view, bout.model_copy(update={"other": it})) for it in ways)


@fact
def dying(view: State) -> str:
    """Who will not live through the end of this round."""
    return death.warn_of_time(view, view.after(1))


def why_harmless(view: State, bout: Bout) -> str:
    target, weapon = view.character(bout.other.who), bout.actor.weapon
    return protection.immunity(view, target, weapon) if weapon else ""


@fact
def is_idle(view: State) -> bool:
    return not (view.rolls or view.last_roll or view.fight or view.chase or task_in_front(view))


@fact
def task_in_front(view: State) -> str:
    """The newest open extended task, unless a fight or a chase needs the room."""
    still_open = [key for key, each in view.projects.items() if each.is_open]
    return still_open[-1] if still_open and not (view.fight or view.chase) else ""


def chase_in_words(chase: Chase) -> str:
    escape = counted(chase.escape - chase.band, "range")
    gap = f"{escape} from escape, {chase.band} from a catch" if chase.band else "caught up"
    conditions = f" · both roll −{chase.conditions}d6" if chase.conditions else ""
    return f"{chase.bands[chase.band]}: {gap}{conditions}"


@fact
def fallen(view: State) -> tuple[str, ...]:
    return tuple(
        who for who, each in view.characters.items() if each.is_fallen and not each.retired
    )


def cast_list(view: State, own: list[Figure]) -> dict[str, list[Figure]]:
    """All but the fallen and one's own, under their headings."""
    elsewhere = {*fallen(view), *(each.id for each in own)}
    groups: dict[str, list[Figure]] = {"Heroes": [], "NPCs": [], "Vehicles and ships": []}
    for each in view.at_hand:
        if each.id not in elsewhere:
            groups[
                "Vehicles and ships" if each.is_craft else "NPCs" if each.npc else "Heroes"
            ].append(each)
    return {title: members for title, members in groups.items() if members}


@fact
def ability_tiles(view: State, who: str) -> tuple[tuple[str, int, str], ...]:
    """Each ability, its dice as they stand, and on a craft, whose they are or what they work."""
    figure = view.character(who)
    if figure.is_helpless:
        return tuple((each, figure.abilities[each], "") for each in ABILITIES)
    return tuple(
        (it, side(view, figure, it).dice, _worked_by(view, figure, it)) for it in ABILITIES
    )


def best_abilities(view: State, who: str) -> list[tuple[str, int, str]]:
    """The few that fit across a phone."""
    return sorted(ability_tiles(view, who), key=lambda tile: -tile[1])[:4]


def _worked_by(view: State, figure: Figure, ability: str) -> str:
    if not figure.is_craft:
        return ""
    if ability in ABILITIES_OF[figure.kind]:
        return _ON_A_SHIP[ability] if figure.is_ship else "Its own"
    roller = source(view, figure, ability)
    return (
        f"{roller.name}’s" if roller is not figure else "No crew" if figure.is_ship else "No driver"
    )


def aboard(view: State, craft: Figure) -> str:
    crew, helm = view.crew(craft), view.driver(craft)
    title, rest = ("Captain", "Crew") if craft.is_ship else ("Driver", "Passengers")
    others = listed(each.name for each in crew if each is not helm and not each.dead)
    return join(f"{title}: {helm.name}." if helm else "", f"{rest}: {others}." if others else "")


@fact
def being_built(view: State) -> tuple[str, ...]:
    return tuple(each.id for each in view.cast if each.building)

"""From a catalogue entry to a figure at the table."""

from collections.abc import Callable
from itertools import count

from tableside.games.fast.model.catalogue import TABLES, Entry, Kind
from tableside.games.fast.model.figures import Effect, Figure, Item
from tableside.games.fast.model.measures import HOUR
from tableside.games.fast.model.state import State
from tableside.games.fast.rules import maps
from tableside.games.fast.rules.dice import total
from tableside.games.fast.rules.play import Play

_BODY = (
    *("kind", "role", "abilities", "other_form", "hit_points", "most_hit_points", "dead", "armor"),
    *("budget", "building", "powers", "picks", "drained", "traits", "element", "acid", "stances"),
)


def quick_stats(name: str, level: int, kind: Kind, focus: str = "") -> Entry:
    dice, hit_points = TABLES.levels[level - 1]
    return Entry(
        name=name,
        group="Quick stats",
        kind=kind,
        rest=dice,
        dice={focus: dice + 2} if focus else {},
        hit_points=hit_points,
        armor=hit_points if kind == "robot" else 0,
    )


def _role(entry: Entry) -> str:
    if entry.kind in ("vehicle", "ship") and entry.about:
        return f"{entry.name}. {entry.about}"
    return entry.about if entry.group == "Example character" else entry.name


def figure_from(play: Play, entry: Entry) -> Figure:
    return figure_of(entry, play.new_id)


def figure_of(entry: Entry, new_id: Callable[[], str]) -> Figure:
    return Figure(
        **entry.model_dump(include={"kind", "armor", "budget", "picks", "magic", "powers", "ftl"}),
        **entry.model_dump(include={"power_ability", "traits", "element", "acid", "seats", "name"}),
        id=new_id(),
        role=_role(entry),
        abilities=entry.abilities(entry.dice),
        other_form=entry.abilities(entry.other_form) if entry.other_form else {},
        hit_points=entry.hit_points,
        most_hit_points=entry.hit_points,
        shields=entry.hit_points if entry.kind == "ship" else 0,
        paid=bool(entry.budget and (entry.picks or entry.powers or entry.armor)),
        items=[Item(id=new_id(), gear=key) for key in entry.gear],
    )


def free_name(state: State, name: str, *, hidden: bool) -> str:
    """Numbered past its namesakes. A public number must not count the drafts."""
    taken = {each.name for each in state.characters.values() if hidden or not each.hidden}
    names = (f"{name[:190]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)


def bring_in(play: Play, figure: Figure, *, hidden: bool = False) -> None:
    """A player's figure is theirs; the GM's is an NPC. Either joins the newest scene."""
    state = play.state
    figure.name = free_name(state, figure.name, hidden=hidden)
    figure.hidden, figure.npc = hidden, play.seat.is_gm
    state.add(figure)
    play.claim(figure.id)
    for scene in state.open_scenes[-1:]:
        scene.present.append(figure.id)
    play.say(f"{figure.name} {'is drafted' if hidden else 'joins the story'}.", about=[figure.id])
    if not hidden:
        start_growing(play, figure)


def appear_beside(state: State, figure: Figure, other: Figure) -> None:
    """In the other's scene and place, and in a fight, with the turn after theirs."""
    figure.name = free_name(state, figure.name, hidden=False)
    state.add(figure)
    if scene := state.scene_of(other.id):
        scene.present.append(figure.id)
    if (fight := state.fight) and other.id in fight.at:
        spot = fight.spot(other.id)
        fight.put(figure.id, maps.free_spot(fight, spot) if fight.map else spot)
        fight.initiative[figure.id] = list(fight.initiative.get(other.id, [0]))


def start_growing(play: Play, figure: Figure) -> None:
    if "maturation" in figure.traits and not (figure.under("maturing") or figure.dead):
        until = play.state.clock + HOUR * total(play, "Hours until adult")
        figure.start(Effect(id=play.new_id(), kind="maturing", label="Growing", until=until))


def become(play: Play, figure: Figure, entry: Entry) -> None:
    """Keep the name and gear, and take on another entry's body."""
    new = figure_from(play, entry)
    for field in _BODY:
        setattr(figure, field, getattr(new, field))
    figure.effects, figure.exposures = [], []

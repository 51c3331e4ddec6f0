"""Checking an adventure by playing its routes at a scratch table, and forecasting its fights."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tableside.adventures.sheets import at
from tableside.dice.inline import inline_rolls
from tableside.engine import Payload, Refused, require
from tableside.engine.roster import Cue
from tableside.files.adventures.format import PARTY_SIZES, Fault, Place
from tableside.files.adventures.reading import Adventure, BadAdventure
from tableside.files.adventures.routes import covering_routes, never_seen, route_faults
from tableside.files.adventures.steps import Step
from tableside.files.pages.links import last_part, links_in
from tableside.forecast.plans import Plan, stage
from tableside.forecast.reports import Report, Tally
from tableside.forecast.runs import play_batch
from tableside.forecast.scenes import plan_of_scene
from tableside.service.adventures.casting import LiveCasting
from tableside.service.adventures.directing import Director
from tableside.service.adventures.loading import add_adventure
from tableside.service.aids.random_tables import ready_made
from tableside.service.tables.live import LiveTable
from tableside.service.tables.registry import TableRegistry
from tableside.store import Database

Watcher = Callable[[LiveTable], None]
_MOST_OPEN = 60  # moves, to clear the rolls that a step has opened


class Checked(NamedTuple):
    routes: int
    remarks: list[str]  # what looks like a slip, but may be meant


class _Strict(Director):
    def went_wrong(self, fault: Fault) -> None:
        raise fault

    def begin_encounter(self, place: Place, move: Payload) -> None:
        super().begin_encounter(place, move)
        is_open = self.live.adventure.rules.won(self.table.state, self._mark.begun) is None
        require(is_open, "It is over as it begins. Is one side empty, or in a hidden room?")


@contextmanager
def scratch_tables() -> Iterator[TableRegistry]:
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "scratch.db"))) as database:
        yield TableRegistry(database)


def _seated(
    tables: TableRegistry, adventure: Adventure, heroes: Sequence[str], size: int
) -> LiveTable:
    """The game's own ready-made characters make up the number."""
    live, gm = tables.start_table(adventure.game.key, adventure.outline.title)
    with live.changing():
        live.table.reseed(1)
        add_adventure(live, gm, adventure)
        cards = [card.payload for card in live.game.ready_made]
        for number in range(size):
            seat = live.table.add_seat(f"Player {number + 1}")
            if number < len(heroes):
                with at("heroes"):
                    LiveCasting(live).take_hero(seat, heroes[number])
            elif number < len(cards):
                live.table.submit(seat, cards[number])
    return live


def _walk(live: LiveTable, route: Sequence[Step], director: type[Director], watch: Watcher) -> None:
    """The heroes take the ways by turns. No dice decide anything: the route does."""
    for number, step in enumerate(route):
        watch(live)
        with live.changing(), at(*step.place):
            party = LiveCasting(live).party if step.kind == "way" else []
            hero = LiveCasting(live).meant_for(step) or (
                party[number % len(party)] if party else ""
            )
            director(live).take(director(live).step(step.id), hero)
            if not live.adventure.position.waiting:
                _clear_rolls(live)
    watch(live)


def _clear_rolls(live: LiveTable) -> None:
    table = live.table
    for _ in range(_MOST_OPEN):
        if not (window := next(iter(table.state.windows()), None)):
            return
        table.play(table.gm, "close", window=window.id)


def _heroes(adventure: Adventure, size: int) -> list[str]:
    """The first few, but the last five, so that a sixth is tried too."""
    names = [hero.name for hero in adventure.outline.heroes]
    return names[-size:] if size == PARTY_SIZES[-1] else names[:size]


def check_adventure(
    adventure: Adventure, tables: TableRegistry, watch: Watcher = lambda _: None
) -> Checked:
    """Raises `BadAdventure`. `watch` is shown the table before and after each step."""
    outline, sources = adventure.outline, adventure.sources
    if faults := list(route_faults(outline)):
        raise sources.told(faults)
    told, seen, count = dict[Place, str](), set[Place](), 0
    for size in (PARTY_SIZES[0], PARTY_SIZES[-1]):
        routes, events = covering_routes(outline, heroes := _heroes(adventure, size))
        seen, count = seen | events, count + len(routes)
        for route in routes or [[]]:
            try:
                _walk(_seated(tables, adventure, heroes, size), route, _Strict, watch)
            except Fault as fault:
                where = sources.where(fault.place)
                told.setdefault(fault.place, f"{where}: With {size} players: {fault}")
    if told:
        raise BadAdventure(told.values())
    unseen = (
        f"{sources.where(it)}: No route was found to this." for it in never_seen(outline, seen)
    )
    return Checked(count, [*unseen, *_loose_links(adventure)])


def _loose_links(adventure: Adventure) -> Iterator[str]:
    outline = adventure.outline
    things = (outline.heroes, outline.cast, outline.clocks, outline.tables, ready_made().values())
    names = [each.name for kind in things for each in kind]
    names += [npc.disguise.name for npc in outline.cast if npc.disguise]
    names += [each.title for kind in (outline.scenes, adventure.pages.values()) for each in kind]
    known = {"", *map(last_part, [*names, *adventure.pictures])}
    for path, page in adventure.pages.items():
        for number, line in enumerate(page.text.split("\n"), 1):
            for link in links_in(line):
                if last_part(link.name) not in known and not any(inline_rolls(str(link))):
                    yield f"{path}:{number}: The link to “{link.name}” leads nowhere."


def forecast_encounters(
    adventure: Adventure, tables: TableRegistry, size: int, runs: int, only: str = ""
) -> Iterator[tuple[str, Report]]:
    """Each encounter whose name holds `only`, with the first so many heroes."""
    outline, plans = adventure.outline, dict[Place, Plan]()
    heroes = [hero.name for hero in outline.heroes][:size]
    wanted = {
        ("scenes", number, "encounters", place): each.name
        for number, scene in enumerate(outline.scenes)
        for place, each in enumerate(scene.encounters)
        if only.casefold() in each.name.casefold()
    }

    class Noting(_Strict):
        def begin_encounter(self, place: Place, move: Payload) -> None:
            if place not in plans:
                plans[place] = _plan(self.live, self._scene_id, move)
            super().begin_encounter(place, move)

    try:
        for route in covering_routes(outline, heroes)[0]:
            ends = [n for n, it in enumerate(route) if it.place[:4] in wanted.keys() - plans.keys()]
            if ends:
                _walk(
                    _seated(tables, adventure, heroes, size),
                    route[: ends[-1]],
                    Noting,
                    lambda _: None,
                )
        for place, name in wanted.items():
            with at(*place):
                if place not in plans:
                    raise Refused("No route was found to this.")
                tally = Tally(stage(plans[place]))
                tally.add(play_batch(plans[place], 0, range(runs), None))
            yield name, tally.report()
    except Fault as fault:
        raise adventure.sources.told([fault]) from None


def _plan(live: LiveTable, scene_id: str, move: Payload) -> Plan:
    """As Prep would forecast it, were it kept ready in a scene with no bystanders."""
    state = live.game.load(live.game.save(live.table.state))
    payload = live.table.offers(live.table.gm).accept(move).payload
    named = [it for each in payload.values() for it in (each if isinstance(each, list) else [each])]
    scene = state.scene(scene_id)
    scene.present = [it for it in scene.present if it in named or not state.character(it).is_npc]
    scene.cues = {"": Cue(label="", payload=payload)}
    return plan_of_scene(live.game, state, scene_id)[0]

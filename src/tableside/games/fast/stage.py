"""FAST on the stage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tableside.games.fast.model import tracker
from tableside.games.fast.model.catalogue import ENTRIES
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.measures import ASTRONOMICAL, BANDS, band_of, range_penalty
from tableside.games.fast.model.state import State
from tableside.games.fast.model.tracks import Chase, Fight
from tableside.games.fast.rules import arms, protection
from tableside.games.kit.aiming import settled
from tableside.plugin import Lane, Offer, Offers, OnStage, Procedure, Scene, Status, aimed_at

# By a word in the name of a creature or a craft from the catalogue. The first match wins.
EMBLEMS_BY_NAME = {
    "Assimilation": "cpu",
    "Sandworm": "worm",
    "Dragon": "flame",
    "Predator": "paw-print",
    "Giant": "mountain",
    "Squadron": "plane",
    "Squad": "swords",
    "Killer": "axe",
    "Corpse": "skull",
    "Xenomorph": "bug",
    "Motorcycle": "motorbike",
    "Truck": "truck",
    "Carrier": "shield",
    "Helicopter": "helicopter",
    "Starbase": "satellite",
}
# By a word in a vehicle's own name, so that two of one make can be told apart in a chase.
EMBLEMS_BY_BODY = {"van": "van", "bus": "bus", "truck": "truck", "lorry": "truck"}
EMBLEMS_BY_KIND = {
    "animal": "paw-print",
    "robot": "bot",
    "ghost": "ghost",
    "vehicle": "car",
    "ship": "rocket",
}
_CONTESTS = ("charisma", "cunning", "body")
_MOST_NPCS = 3  # that the GM is offered against one face; the rest act from their own


class FastOnStage(OnStage[State]):
    def present(self, view: State, scene: Scene | None) -> Sequence[str]:
        """FAST is often played with no scene, so then the whole living cast is on the stage."""
        if scene:
            return super().present(view, scene)
        living = (each for each in view.cast if not each.is_fallen)
        return [each.id for each in sorted(living, key=lambda it: (it.is_craft, it.npc))]

    def emblem(self, character: Figure) -> str:
        if not (character.npc or character.is_craft):
            return ""
        for word in character.name.lower().split() if character.kind == "vehicle" else ():
            if word in EMBLEMS_BY_BODY:
                return EMBLEMS_BY_BODY[word]
        entry = ENTRIES.get(character.role.partition(".")[0])
        is_listed = entry and entry.group in ("Creature", "Vehicle", "Starship", "Starbase")
        words = entry.name.split() if entry and is_listed else []
        named = (emblem for word, emblem in EMBLEMS_BY_NAME.items() if word in words)
        return next(named, EMBLEMS_BY_KIND.get(character.kind, ""))

    def status(self, view: State, who: str) -> Status:
        figure = view.character(who)
        left = figure.hit_points / figure.most_hit_points
        if figure.condition:
            return Status(figure.condition.title(), 0, fallen=True)
        if figure.effects:
            return Status(figure.effects[-1].label, left)
        return Status(figure.harm.capitalize(), left)

    def caption(self, view: State, who: str, mine: Sequence[str]) -> str:
        figure = view.character(who)
        told = [] if figure.withheld else [f"{figure.hit_points:,}/{figure.most_hit_points:,} hp"]
        if view.fight and who in view.fight.at:
            if not figure.withheld and (armor := protection.armor(view, figure)):
                told.append(f"Armor {armor:,}")
            told += [f"Initiative {total}" for total in view.fight.initiative.get(who, [])[:1]]
        return " · ".join(told)

    def procedures(self, view: State, mine: Sequence[str]) -> Sequence[Procedure]:
        fight = [_fight(view, view.fight, mine)] if view.fight else []
        if view.chase and not tracker.is_shooting(view):
            return [*fight, _chase(view, view.chase)]
        return fight

    def aimed(
        self, view: State, offers: Offers[State], who: str, mine: Sequence[str]
    ) -> Sequence[Offer]:
        actors = [it for it in _actors(view, who, mine) if offers.one("task", who=it)]
        rams = view.chase and who == view.chase.pursued
        return [
            *(offers.all("ram") if rams else ()),
            *(
                it
                for by in actors
                for it in _attacks(view, offers, by, who, named=bool(actors[1:]))
            ),
            *(it for by in actors[:1] for it in _powers_and_contests(offers, by, who)),
            *_own_moves(offers, who),
            *settled(offers, offers.all("call_task"), whos=[who]),
            *(
                offer
                for move in ("adjust", "give_turn", "place", "leave_fight")
                for offer in offers.all(move, who=who)
            ),
        ]


def _fight(view: State, fight: Fight, mine: Sequence[str]) -> Procedure:
    """Its lanes are the ranges from this seat's hero, or else from whoever has the turn."""
    figures = map(view.character, dict.fromkeys([*fight.at, *fight.order]))
    fighters = sorted((it for it in figures if it.in_play), key=lambda it: view.is_foe(it.id))
    walkers = [it.id for it in fighters if not it.is_ship]
    own = (who for who in mine if who in walkers and not view.character(who).dead)
    origin = next((who for who in (*own, fight.turn, *walkers) if who in walkers), "")
    gaps = {who: fight.gap(who, origin) for who in walkers}
    lanes = [
        Lane([who for who in walkers if band_of(gaps[who]) == band], _range(view, band, origin))
        for band in sorted(set(map(band_of, gaps.values())))
    ]
    for is_foe, label in ((False, "Heroes"), (True, f"{ASTRONOMICAL[fight.ship_range]} range")):
        if ships := [it.id for it in fighters if it.is_ship and view.is_foe(it.id) == is_foe]:
            lanes.append(Lane(ships, label))
    living = {it.id for it in fighters if not it.dead}
    return Procedure(
        "fight",
        tracker.round_title(view),
        lanes,
        order=[who for who in fight.order if who in living],
        turn=[who for who in fight.at if who in living and view.has_turn(who)],
        notes={who: f"{gap:,} m away" for who, gap in gaps.items() if gap},
    )


def _range(view: State, band: int, origin: str) -> str:
    if not band:
        return f"With {view.name(origin)}"
    return f"{BANDS[band]} · −{range_penalty(band)}d6" if range_penalty(band) else BANDS[band]


def _chase(view: State, chase: Chase) -> Procedure:
    def party(who: str) -> list[str]:
        return [who, *(it.id for it in view.crew(view.character(who)) if it.id not in chase.sides)]

    chosen = chase.pushing.chosen if chase.pushing else []
    haven = f" of {chase.haven}" if chase.haven else ""
    when = f"after round {chase.round - 1}" if chase.is_caught else f"round {chase.round}"
    return Procedure(
        chase.id,
        f"Chase by {chase.medium} · {when}{haven}",
        [
            Lane(party(chase.pursuer), "Pursuer"),
            Lane(party(chase.pursued), "Pursued"),
        ],
        notes=dict.fromkeys(chase.familiar, "knows the route")
        | dict.fromkeys(chosen, "has chosen"),
        template="game/chase_track.html",
    )


def _actors(view: State, who: str, mine: Sequence[str]) -> list[str]:
    """Who might act on a face, whether or not this seat plays them."""
    if view.is_fighting(who):
        found = [*filter(view.has_turn, view.fighters()), *mine]
    else:
        crewed = (it.id for it in view.cast if not set(it.aboard).isdisjoint(mine))
        others = (it for it in view.around(view.character(who)) if view.is_able(it))
        npcs = [it.id for it in others if view.is_foe(it.id) and not view.is_foe(who)]
        found = [*mine, *crewed, *npcs[:_MOST_NPCS]]
    return [each for each in dict.fromkeys(found) if each != who]


def _attacks(
    view: State, offers: Offers[State], by: str, who: str, *, named: bool
) -> Iterator[Offer]:
    """One for each weapon that reaches, since changing the weapon could change the target."""
    attack = offers.all("attack", who=by)
    for weapon in arms.weapons(view, view.character(by)):
        label = f"{view.name(by)} attacks: {weapon}" if named else f"Attack: {weapon}"
        yield from settled(offers, attack, label, weapon=weapon, target=who)


def _powers_and_contests(offers: Offers[State], by: str, who: str) -> Iterator[Offer]:
    for move in ("use_power", "ward", "use_item"):
        for offer in aimed_at(who, offers, offers.all(move, who=by)):
            yield replace(offer, hint="")
    yield from settled(offers, offers.all("run", who=by), "Move toward them", toward=who)
    for ability in _CONTESTS:
        task = offers.all("task", who=by, ability=ability)
        label = f"{ability.title()} against them"
        yield from settled(offers, task, label, against="someone", opponent=who)


def _own_moves(offers: Offers[State], who: str) -> Iterator[Offer]:
    for move in ("attack", "run", "use_power", "ward", "use_item", "board", "divert", "end_turn"):
        yield from offers.all(move, who=who)

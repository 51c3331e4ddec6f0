"""The routes through an adventure: its dead ends, and a few routes that between them see it all."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from tableside.engine import listed
from tableside.files.adventures.format import (
    Conditions,
    Effects,
    Fault,
    Outline,
    Place,
    Position,
    Way,
)
from tableside.files.adventures.steps import Step, first_position, follow, next_steps

MOST_POSITIONS = 50_000
_TRIES = 12  # random routes, of which the best is kept
_PATIENCE = 25  # rounds of those that may find nothing new


def _options(outline: Outline, position: Position) -> list[Step]:
    """As they are with no GM, when a full clock does not wait."""
    steps = next_steps(outline, position)
    return steps[:1] if steps and steps[0].kind == "clock" else steps


def _within(place: Place, outer: Place) -> bool:
    return place[: len(outer)] == outer


class _Steering:
    """What can change where the story goes. The search leaves out all else, to stay small."""

    def __init__(self, outline: Outline) -> None:
        effects = list(outline.effects())
        self.words: set[str] = set()  # remembered ones, and clocks' names
        self.places: set[Place] = set()
        while fresh := [at for at, it in effects if at not in self.places and self._steers(it)]:
            for place in fresh:
                self.places |= {place[:length] for length in range(1, len(place) + 1)}
                if place[0] == "clocks":
                    self.words.add(outline.at(place[:2]).name)
            for place, each in effects:
                if place in self.places and isinstance(each, Conditions):
                    self.words |= {*each.needs, *each.unless}
        self._clocks = [clock.name in self.words for clock in outline.clocks]

    def _steers(self, effects: Effects) -> bool:
        return effects.leads_on or not self.words.isdisjoint([*effects.remember, *effects.turn])

    def matters(self, step: Step) -> bool:
        return step.kind != "way" or step.place in self.places

    def reduced(self, position: Position) -> Position:
        return position._replace(
            known=tuple(word for word in position.known if word in self.words),
            clocks=tuple(
                n if it else 0 for n, it in zip(position.clocks, self._clocks, strict=True)
            ),
        )


def route_faults(outline: Outline) -> Iterator[Fault]:
    """Every position is tried, both with all of the adventure's heroes and with none of them."""
    steering, reached, stuck = _Steering(outline), set[Place](), dict[int, list[str]]()
    parties: tuple[list[str], ...] = ([], [hero.name for hero in outline.heroes])
    starts = (steering.reduced(first_position(outline, party)) for party in parties)
    trails: dict[Position, list[str]] = {start: [] for start in starts}
    queue = list(trails)
    for position in queue:
        if len(queue) > MOST_POSITIONS:
            advice = "Let fewer ways depend on remembered words."
            yield Fault((), f"There are over {MOST_POSITIONS:,} positions to check. {advice}")
            return
        steps = list(filter(steering.matters, _options(outline, position)))
        if not (steps or position.ending) and outline.scenes:
            stuck.setdefault(position.scene, trails[position])
        for step in steps:
            after, events = follow(outline, position, step)
            reached.update(events)
            if (after := steering.reduced(after)) not in trails:
                trails[after] = [*trails[position], step.label]
                queue.append(after)
    for scene, trail in stuck.items():
        after_these = listed(f"“{label}”" for label in trail[-8:])
        yield Fault(("scenes", scene), f"This is a dead end: no way leads on after {after_these}.")
    for kind, things in (("scenes", outline.scenes), ("endings", outline.endings)):
        for at in range(len(things)):
            if (kind, at) not in reached:
                yield Fault((kind, at), f"No route leads to this {kind.removesuffix('s')}.")


def _open_to(outline: Outline, heroes: Sequence[str]) -> set[Place]:
    """All the effects but those that depend on another party."""
    seated, effects = {f"@{name}" for name in heroes}, list(outline.effects())
    shut = [
        place
        for place, it in effects
        if isinstance(it, Conditions)
        if seated & {*it.unless} or any(w.startswith("@") and w not in seated for w in it.needs)
    ]
    return {place for place, _ in effects if not any(_within(place, it) for it in shut)}


def _wander(
    outline: Outline, start: Position, wanted: set[Place], random: Random
) -> tuple[list[Step], set[Place]]:
    """A random route, which leans toward what is wanted."""
    position, route, seen = start, [], set[Place]()
    luck, lingering = random.random(), random.choice((0.2, 1, 5, 25))
    leading = {place[:length] for place in wanted for length in range(4, len(place) + 1)}

    def weight(step: Step) -> float:
        leaning = 8 if step.place in leading else 1
        if step.kind != "way":
            return leaning * (0.05 + (luck if step.is_good else 1 - luck))
        way: Way = outline.at(step.place)
        return leaning * (1 if way.leads_on or (way.success or way).leads_on else lingering)

    while steps := _options(outline, position):
        route += random.choices(steps, list(map(weight, steps)))
        position, events = follow(outline, position, route[-1])
        seen.update(events)
    return route, seen


def covering_routes(outline: Outline, heroes: Sequence[str]) -> tuple[list[list[Step]], set[Place]]:
    """A few routes that between them take every way, with each of its results, and all they see."""
    start, random = first_position(outline, heroes), Random(0)
    wanted, routes, seen, misses = _open_to(outline, heroes), [], set[Place](), 0
    while wanted and misses < _PATIENCE:
        tries = (_wander(outline, start, wanted, random) for _ in range(_TRIES))
        route, events = max(tries, key=lambda it: (len(it[1] & wanted), -len(it[0])))
        misses = 0 if events & wanted else misses + 1
        if not misses:
            routes.append(route)
            seen |= events
            wanted -= events
    return routes, seen


def never_seen(outline: Outline, seen: Iterable[Place]) -> list[Place]:
    """The outermost effects that are not among these."""
    known = set(seen)
    missed = [place for place, _ in outline.effects() if place not in known]
    return [it for it in missed if not any(o != it and _within(it, o) for o in missed)]

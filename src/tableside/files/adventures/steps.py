"""What can happen next in an adventure, and what follows from it. It knows no table."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from tableside.files.adventures.format import (
    Conditions,
    Effects,
    Encounter,
    Outcome,
    Outline,
    Place,
    Position,
    Way,
)

StepKind = Literal["begin", "way", "success", "failure", "won", "lost", "clock"]
_RESULTS: dict[StepKind, str] = {
    "success": "It works",
    "failure": "It goes wrong",
    "won": "They win",
    "lost": "They lose",
}


class Step(NamedTuple):
    place: Place
    kind: StepKind
    label: str

    @property
    def id(self) -> str:
        return "-".join(map(str, self.place))

    @property
    def is_good(self) -> bool:
        return self.kind in ("success", "won")


class Followed(NamedTuple):
    position: Position
    events: list[Place]  # in order: each is a scene that opens, or effects


def _with(known: tuple[Any, ...], more: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(sorted({*known, *more}))


def first_position(outline: Outline, heroes: Iterable[str] = ()) -> Position:
    clocks = tuple(min(it.filled, it.segments) for it in outline.clocks)
    return Position(known=_with((), (f"@{name}" for name in heroes)), clocks=clocks)


def _full_clocks(outline: Outline, position: Position) -> Iterator[int]:
    return (at for at, it in enumerate(outline.clocks) if position.clocks[at] >= it.segments)


def holds(outline: Outline, position: Position, conditions: Conditions) -> bool:
    if not (conditions.needs or conditions.unless):
        return True
    true = {*position.known, *(outline.clocks[at].name for at in _full_clocks(outline, position))}
    return true.issuperset(conditions.needs) and true.isdisjoint(conditions.unless)


def _scene_called(outline: Outline, title: str) -> int:
    return next(at for at, scene in enumerate(outline.scenes) if scene.title == title)


def _encounter_called(outline: Outline, scene: int, name: str) -> Place:
    names = [each.name for each in outline.scenes[scene].encounters]
    return "scenes", scene, "encounters", names.index(name)


def _is_spent(outline: Outline, position: Position, effects: Effects) -> bool:
    """A scene or an encounter is played only once."""
    if effects.encounter:
        return _encounter_called(outline, position.scene, effects.encounter) in position.taken
    return bool(effects.go) and _scene_called(outline, effects.go) in position.played


def next_steps(outline: Outline, position: Position) -> list[Step]:
    """A clock that has filled comes first."""
    if position.ending or not outline.scenes:
        return []
    if position.scene < 0:
        return [Step(("scenes", 0), "begin", outline.scenes[0].title)]
    if waiting := position.waiting:
        kinds: tuple[StepKind, ...] = (
            ("success", "failure") if "ways" in waiting else ("won", "lost")
        )
        return [Step((*waiting, kind), kind, _RESULTS[kind]) for kind in kinds]
    steps = [
        Step(("clocks", at, "full"), "clock", outline.clocks[at].name)
        for at in _full_clocks(outline, position)
        if outline.clocks[at].full
    ]
    steps += [
        Step(("scenes", position.scene, "ways", at), "way", way.do)
        for at, way in enumerate(outline.scenes[position.scene].ways)
        if holds(outline, position, way) and not _is_spent(outline, position, way)
    ]
    return [step for step in steps if step.place not in position.taken]


def follow(outline: Outline, position: Position, step: Step) -> Followed:
    following = _Following(outline, position._replace(waiting=()))
    if step.kind == "begin":
        following.open_scene(int(step.place[1]))
    else:
        following.outcome(step.place)
    return Followed(following.position, following.events)


class _Following:
    def __init__(self, outline: Outline, position: Position) -> None:
        self._outline, self.position = outline, position
        self.events: list[Place] = []

    def _change(self, **fields: Any) -> None:
        self.position = self.position._replace(**fields)

    def open_scene(self, scene: int) -> None:
        struck = tuple(it for it in self.position.taken if it[0] == "clocks")
        self._change(scene=scene, played=_with(self.position.played, [scene]), taken=struck)
        self.events.append(("scenes", scene))
        if self._outline.scenes[scene].start:
            self.outcome(("scenes", scene, "start"))

    def outcome(self, place: Place) -> None:
        outcome: Outcome = self._outline.at(place)
        if isinstance(outcome, Way | Encounter) or place[0] == "clocks":
            self._change(taken=_with(self.position.taken, [place]))
        self._apply(place, outcome)
        lead: Effects = outcome
        for at, also in enumerate(outcome.also):
            if holds(self._outline, self.position, also):
                self._apply((*place, "also", at), also)
                lead = also if also.leads_on else lead
        if isinstance(outcome, Encounter) or (isinstance(outcome, Way) and outcome.success):
            self._change(waiting=place)
        elif not _is_spent(self._outline, self.position, lead):
            self._lead_on(lead)

    def _apply(self, place: Place, effects: Effects) -> None:
        self.events.append(place)
        if effects.remember:
            self._change(known=_with(self.position.known, effects.remember))
        if effects.turn:
            clocks = zip(self._outline.clocks, self.position.clocks, strict=True)
            turned = (min(max(n + effects.turn.get(c.name, 0), 0), c.segments) for c, n in clocks)
            self._change(clocks=tuple(turned))

    def _lead_on(self, lead: Effects) -> None:
        outline = self._outline
        if lead.encounter:
            self.outcome(_encounter_called(outline, self.position.scene, lead.encounter))
        elif lead.go:
            self.open_scene(_scene_called(outline, lead.go))
        elif lead.end:
            self.outcome(("endings", [it.name for it in outline.endings].index(lead.end)))
            self._change(ending=lead.end)

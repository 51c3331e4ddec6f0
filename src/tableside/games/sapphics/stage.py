"""Supernatural Sapphics on the stage."""

from collections.abc import Sequence

from tableside.games.sapphics.model.characters import Person, Scenery
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.rules.pools import relationship
from tableside.plugin import Lane, Offer, Offers, OnStage, Procedure, Scene, Status, aimed_at

_MOST_DOLLS = 4  # that the Top is offered against one face; the rest roll from their own


class SapphicsOnStage(OnStage[State]):
    def present(self, view: State, scene: Scene | None) -> Sequence[str]:
        """A beaten Obstacle leaves with the result that beat it."""
        shown = [side.who for side in view.last_roll.sides] if view.last_roll else []
        here = super().present(view, scene)
        return [who for who in here if not view.is_beaten(who) or (who in shown and not view.rolls)]

    def emblem(self, character: Person | Scenery) -> str:
        return "lock-keyhole" if character.kind == "obstacle" else ""

    def status(self, view: State, who: str) -> Status:
        if scenery := view.as_scenery(who):
            return _progress(scenery)
        person = view.person(who)
        if view.is_overwhelmed(who):
            return Status("Overwhelmed", 0, fallen=True)
        worst = max(person.stress.values())
        word = person.stressed_tracks[0].title() if worst >= 8 else ""
        return Status(word, (14 - worst) / 10)

    def caption(self, view: State, who: str, mine: Sequence[str]) -> str:
        own = view.as_person(mine[0]) if mine else None
        link = relationship(view, own, who) if own else None
        return f"“{link.statement}”" if link and link.statement else ""

    def procedures(self, view: State, mine: Sequence[str]) -> Sequence[Procedure]:
        prizes = (it for it in view.of_kind("extra", "obstacle") if view.scene_id(it.id))
        return [
            _race(view, prize)
            for prize in prizes
            if isinstance(prize, Scenery) and prize.progress[1:] and not prize.settled
        ]

    def aimed(
        self, view: State, offers: Offers[State], who: str, mine: Sequence[str]
    ) -> Sequence[Offer]:
        takers = [it for it in offers.all("take_on") if it.subject["who"] != who]
        own = [it for it in takers if it.subject["who"] in mine]
        dolls = [it for it in takers if not view.is_bottom(it.subject["who"])]
        return [
            *aimed_at(who, offers, own),
            *(offers.all("start_roll", who=who) if who in mine else ()),
            *offers.all("call_roll", who=who),
            *aimed_at(who, offers, dolls)[:_MOST_DOLLS],
            *offers.all("support", friend=who),
            *offers.all("rest", who=who),
            *offers.all("award_drive", who=who),
            *aimed_at(who, offers, offers.all("befriend_extra") if view.as_scenery(who) else ())[
                :1
            ],
            *offers.all("add_progress", who=who),
        ]


def _progress(scenery: Scenery) -> Status:
    if scenery.settled:
        return Status("Decided" if scenery.progress[1:] else "Beaten", 0, fallen=True)
    if len(scenery.progress) != 1:
        return Status()
    (track,) = scenery.progress
    return Status(f"{track.left} to go", 1 - track.steps / track.needed)


def _race(view: State, prize: Scenery) -> Procedure:
    racers = [it.id for it in view.people if view.shared_scene(it.id, prize.id)]
    lanes = [
        Lane(
            [who for who in racers if prize.progress_of(who) is track],
            track.aim or ("Breaking away" if track.by else "Everyone else"),
            (track.steps, track.needed),
        )
        for track in prize.progress
    ]
    return Procedure(prize.id, f"Race: {prize.name}", lanes)

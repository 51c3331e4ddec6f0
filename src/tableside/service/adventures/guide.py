"""An adventure as one seat may know it. Every page and route asks this, within the table's lock."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from textwrap import shorten

from pydantic import BaseModel, Field

from tableside.adventures.casting import face_seed
from tableside.engine import Outlook, Seat, listed
from tableside.engine.ready_made import ReadyCard
from tableside.files.adventures.format import GUIDE_PAGE, Effects, Hero, Outcome, Way
from tableside.files.adventures.names import SPEECH
from tableside.files.adventures.steps import Step, StepKind, follow
from tableside.service.adventures.casting import LiveCasting
from tableside.service.adventures.outlooks import outlook_of
from tableside.service.tables.live import LiveTable


class Choice(BaseModel):
    id: str
    kind: StepKind
    label: str
    rolls: bool = Field(default=False, description="It calls for a roll.")
    warning: str = Field(default="", description="What it is sure to cost, whatever is rolled.")
    note: str = Field(default="", description="For the GM: what it does, in short.")
    likely: bool = Field(default=False, description="For the GM: the dice or a clock say so.")


def _warning(way: Way) -> str:
    if way.end:
        return "This ends the story."
    return ", ".join(f"{clock} +{by}" for clock, by in way.turn.items() if by > 0)


def hero_card(hero: Hero) -> ReadyCard:
    shown = hero.model_dump(include={"name", "concept", "hook", "good_at"})
    return ReadyCard(**shown, face=face_seed(hero.name, hero.face), payload={})


def settled_step(live: LiveTable) -> Step | None:
    """The step that the dice or a clock have decided on."""
    mark, steps = live.adventure.mark, live.adventure.steps
    rolling = [window.subject for window in live.table.state.windows()]
    if not mark.position.waiting:
        return steps[0] if steps and steps[0].kind == "clock" and not rolling else None
    good, bad = steps
    if good.kind == "success":  # a roll that was called off, or could not be made, has failed
        return None if mark.roll in rolling else good if mark.result else bad
    if not mark.begun:  # one side had nobody left
        state, status = live.table.state, live.game.on_stage.status
        party = (each for each in state.cast if not each.is_npc)
        return bad if all(status(state, each.id).fallen for each in party) else good
    return None if mark.result is None else good if mark.result else bad


class Guide:
    def __init__(self, live: LiveTable, seat: Seat) -> None:
        self._live, self._seat, self._progress = live, seat, live.adventure
        self.has_no_gm, self.leads = bool(live.no_gm), live.no_gm.is_led_by(seat)

    @property
    def has_begun(self) -> bool:
        return bool(self._progress) and self._progress.mark.position.scene >= 0

    @cached_property
    def is_known(self) -> bool:
        """One that is added to a table in play is the GM's secret until it begins."""
        is_secret = self._live.table.state.scenes_opened and not self.has_begun
        return bool(self._progress) and (self._seat.is_gm or not is_secret)

    @property
    def title(self) -> str:
        return self._progress.outline.title if self.is_known else ""

    @property
    def pitch(self) -> str:
        return self._progress.outline.pitch if self.is_known else ""

    @property
    def content(self) -> list[str]:
        return self._progress.outline.content if self.is_known else []

    @property
    def ending(self) -> str:
        return self._progress.mark.position.ending if self.is_known else ""

    @property
    def first_page(self) -> str:
        is_told = self.is_known and self._seat.is_gm
        return self._progress.run.pages.get(GUIDE_PAGE, "") if is_told else ""

    @property
    def heroes(self) -> dict[int, ReadyCard]:
        """Those whom nobody has taken, by their place in the outline."""
        taken, id_of = self._live.table.state.characters, self._progress.id_of
        heroes = enumerate(self._progress.outline.heroes if self.is_known else [])
        return {at: hero_card(it) for at, it in heroes if id_of("character", it.name) not in taken}

    @property
    def companions(self) -> list[ReadyCard]:
        """The adventure's heroes while any is left, and then the game's."""
        taken = {each.name for each in self._live.table.state.cast}
        ready = [card for card in self._live.game.ready_made if card.name not in taken]
        return list(self.heroes.values()) or ready

    @property
    def actors(self) -> list[str]:
        """The heroes whom this seat may send to do something, its own first."""
        seat, table = self._seat, self._live.table
        party = [each.id for each in table.state.cast if not each.is_npc]
        bot = table.seats.get(self._live.no_gm.seats.companions) if self.leads else None
        own = [who for who in party if seat.speaks_for(who)]
        return own + [who for who in party if own and bot and bot.plays(who)]

    @property
    def may_take_over(self) -> bool:
        seat = self._seat
        return self.has_no_gm and (seat.is_gm or seat.id == self._live.no_gm.seats.starter)

    @property
    def may_choose(self) -> bool:
        """With no GM: it is for this player to say what happens next."""
        if not (self.leads and self.actors and self._live.no_gm.bots.is_quiet):
            return False
        return bool(self.choices or not self.title)

    @property
    def has_result(self) -> bool:
        """With no GM: a roll or an encounter is decided, and what comes of it is not yet told."""
        if not (self.leads and self._progress):
            return False
        mark = self._progress.mark
        return bool(mark.position.waiting and mark.result is not None and settled_step(self._live))

    @property
    def verdict(self) -> str:
        """On an encounter that is decided. A roll's own card says how it went."""
        step = settled_step(self._live) if self.has_result else None
        verdicts = {"won": "The party has won.", "lost": "The party has lost."}
        return verdicts.get(step.kind, "") if step else ""

    @property
    def can_start_encounter(self) -> bool:
        return self.leads and self._live.no_gm.bots.can_set_up

    @property
    def other_encounters(self) -> Mapping[str, str]:
        return self._live.no_gm.bots.other_kinds

    @property
    def waiting_on(self) -> str:
        """The way whose roll is open, or the encounter that is under way."""
        place = self._progress.mark.position.waiting if self.choices else ()
        found = self._progress.outline.at(place) if place else None
        return (found.do if isinstance(found, Way) else found.name) if found else ""

    @property
    def advice(self) -> str:
        place = self._progress.mark.position.waiting if self._seat.is_gm and self.choices else ()
        return str(self._progress.outline.at(place).note) if place else ""

    @cached_property
    def choices(self) -> list[Choice]:
        """With no GM, players get the ways and no more, and may give in to an encounter."""
        if not (self.is_known and (self._seat.is_gm or self.leads)):
            return []
        steps = self._progress.steps
        if self._seat.is_gm:
            return [self._with_notes(step) for step in steps]
        if any(step.kind == "clock" for step in steps):
            return []
        labels = {"begin": "Begin", "lost": "Give in"}
        return [
            self._plain(step).model_copy(update={"label": labels.get(step.kind, step.label)})
            for step in steps
            if step.kind in ("way", *labels)
        ]

    def outlook(self, choice: Choice, hero: str) -> Outlook | None:
        """Of the roll that a way calls for, if this hero were sent."""
        step = next(it for it in self._progress.steps if it.id == choice.id)
        roller = LiveCasting(self._live).meant_for(step) if self.leads else ""
        way = self._progress.outline.at(step.place)
        return outlook_of(self._live, self._seat, way, roller or hero) if choice.rolls else None

    def _plain(self, step: Step) -> Choice:
        choice = Choice(id=step.id, kind=step.kind, label=step.label)
        if step.kind == "way":
            way = self._progress.outline.at(step.place)
            choice.rolls, choice.warning = way.roll is not None, _warning(way)
        return choice

    def _with_notes(self, step: Step) -> Choice:
        choice, outline = self._plain(step), self._progress.outline
        result = self._progress.mark.result if self._progress.mark.position.waiting else None
        choice.likely = step.kind in ("clock", "begin") or result == step.is_good
        if step.kind != "begin":
            events = follow(outline, self._progress.position, step).events
            deeds = [it for place in events for it in _deeds(outline.at(place))]
            told = listed(dict.fromkeys(deeds))
            own = outline.at(step.place).note if step.kind == "way" else ""
            if not (own or told):
                own = shorten(_in_words(outline.at(step.place).tell), 80, placeholder="…")
            choice.note = " ".join(filter(None, [own, told and f"{told[0].upper()}{told[1:]}."]))
        return choice

    def passages(self, choice: Choice) -> Iterator[tuple[str, str, str]]:
        """For the GM: each outcome of a step, with its label, its words and what else it does."""
        step = next((it for it in self._progress.steps if it.id == choice.id), None)
        outcome = self._progress.outline.at(step.place) if step and self._seat.is_gm else None
        parts = [("", outcome)]
        if isinstance(outcome, Way) and outcome.success:
            parts += [("If it works", outcome.success), ("If it goes wrong", outcome.failure)]
        for label, part in parts:
            if isinstance(part, Outcome):
                deeds = [*_deeds(part), *([f"leads to {part.go}"] if part.go else [])]
                yield label, _in_words(part.tell), listed(deeds)


def _in_words(passage: str) -> str:
    return "\n\n".join(SPEECH.sub(r"\1: “\2”", it) for it in passage.split("\n\n"))


def _deeds(event: object) -> Iterator[str]:
    if not isinstance(event, Effects):
        yield f"leads to {getattr(event, 'title', '')}"
        return
    verbs = {"reveal": "reveals", "read": "reads", "unmask": "unmasks", "give": "hands out"}
    for field, verb in verbs.items():
        if names := getattr(event, field):
            yield f"{verb} {listed(f'“{it}”' if field == 'read' else it for it in names)}"
    for name, turns in event.turn.items():
        yield f"turns the clock “{name}” {'on' if turns > 0 else 'back'} by {abs(turns)}"
    if event.encounter:
        yield f"starts {event.encounter}"
    if event.end:
        yield f"ends the adventure with “{event.end}”"

"""An adventure's people at a table: who they are there, and how many for this party."""

from typing import Any

from tableside.engine import Line, Refused, Seat, look_up, require
from tableside.engine.arrivals import arrive
from tableside.engine.play import opaque_id
from tableside.files.adventures.format import MOST_COPIES, PARTY_SIZES, Npc, Person, for_party
from tableside.files.adventures.steps import Step
from tableside.files.format import Face
from tableside.forecast.encounter_file import AnyOf, answered, flattened
from tableside.service.adventures.sheets import at, make_sheet
from tableside.service.story.telling import tell
from tableside.service.tables.live import LiveTable


def face_seed(name: str, face: str) -> str:
    return face or opaque_id("face", name)


class Casting:
    """Use it within `LiveTable.changing`."""

    def __init__(self, live: LiveTable) -> None:
        self._live, self._table, self._progress = live, live.table, live.adventure
        self._outline = live.adventure.outline

    @property
    def party(self) -> list[str]:
        return [each.id for each in self._table.state.cast if not each.is_npc]

    def _id(self, name: str, copy: int = 1) -> str:
        return self._progress.id_of("character", name, copy)

    def whos(self, name: str) -> list[str]:
        """Those at the table who go by a name of the outline: each copy, or their disguise."""
        state = self._table.state
        ids = [self._id(name, copy) for copy in range(1, MOST_COPIES + 1)]
        found = (
            state.disguise_on(who) or state.character(who) for who in ids if who in state.characters
        )
        return [each.id for each in found if not each.retired]

    def mentioned(self, value: Any, hero: str = "", scene: str = "") -> Any:
        """Answers, with each `@name` replaced by whoever it means now."""
        if isinstance(value, dict):
            return {
                self._key(key, hero): self.mentioned(it, hero, scene) for key, it in value.items()
            }
        if isinstance(value, list):
            items = [self.mentioned(each, hero, scene) for each in value]
            if items and all(isinstance(each, AnyOf) for each in items):
                return AnyOf(dict.fromkeys(who for each in items for who in each))
            return items
        if not (isinstance(value, str) and value.startswith("@")):
            return value
        party, status, state = self.party, self._live.game.on_stage.status, self._table.state
        fallen = [who for who in party if status(state, who).fallen]
        first = sorted(party, key=lambda who: (who in fallen, who != hero))
        groups = {"party": party, "hero": first[:1], "others": first[1:], "fallen": fallen}
        groups["scene"] = [scene]
        return AnyOf(groups[value[1:]] if value[1:] in groups else self.whos(value[1:]))

    def meant_for(self, step: Step) -> str:
        """The hero whom a way needs, if it needs one."""
        needs = self._outline.at(step.place).needs if step.kind == "way" else []
        return next((who for it in needs if it.startswith("@") for who in self.whos(it[1:])), "")

    def _key(self, key: str, hero: str) -> str:
        return next(iter(self.mentioned(key, hero)), key) if key.startswith("@") else key

    def _dress(self, who: str, person: Person, secrets: str, copy: int = 1) -> None:
        seed = face_seed(person.name, person.face) if copy == 1 else opaque_id(person.name, copy)
        self._live.faces.bring(who, Face(seed=seed))
        texts = {"about": person.about, "secrets": secrets}
        kept = [each.key for each in self._live.game.descriptions]
        self._live.notes.bring(who, {key: it for key, it in texts.items() if key in kept})

    def take_hero(self, seat: Seat, name: str, key: str = "") -> str:
        heroes = {hero.name: number for number, hero in enumerate(self._outline.heroes)}
        number = look_up(name, heroes, "hero of this adventure")
        hero, table = self._outline.heroes[number], self._table
        if table.repeated(seat, key):
            return self._id(hero.name)
        who = self._id(hero.name)
        require(who not in table.state.characters, f"{hero.name} is at the table already.")
        packed = make_sheet(table.game, table.state, ("heroes", number), hero, len(self.party) + 1)
        arrive(table, seat, packed, key, who=who, told=f"{hero.name} joins the story.")
        self._dress(who, hero, hero.secret)
        if hero.secret:
            told = f"Only {hero.name} knows: {hero.secret}"
            tell(table, self._live.store, Line(id=table.new_key(), text=told, audience=(who, "gm")))
        self.tie()
        return who

    def draft(self, number: int, party: int) -> None:
        """As many of one of the cast as this party meets, hidden, if they are not there yet."""
        npc, table = self._outline.cast[number], self._table
        copies = range(1, for_party(npc.count, party) + 1)
        if not (
            missing := [n for n in copies if self._id(npc.name, n) not in table.state.characters]
        ):
            return
        packed = make_sheet(table.game, table.state, ("cast", number), npc, party)
        (sheet,) = packed.characters.values()
        parts = {"Wants: ": npc.wants, "Speaks: ": npc.speaks, "": npc.secret}
        notes = "\n\n".join(label + text for label, text in parts.items() if text)
        for copy in missing:
            sheet.name = npc.name if copy == 1 else f"{npc.name[:190]} {copy}"
            who = self._id(npc.name, copy)
            with at("cast", number):
                arrive(table, table.gm, packed, who=who, told=f"Drafted {sheet.name}.")
                self._dress(who, npc, notes, copy)
                self._disguise(who, npc, notes)

    def _disguise(self, who: str, npc: Npc, notes: str) -> None:
        if guise := npc.disguise:
            looks = (
                {"looks": guise.concept} if self._table.state.character(who).described_by else {}
            )
            self._table.play(self._table.gm, "disguise", who=who, name=guise.name, **looks)
            seeming = Person(name=guise.name, face=guise.face)
            self._dress(self.whos(npc.name)[0], seeming, notes)

    def fit(self, number: int) -> None:
        """To the party as it is now. What play or the GM has changed is left as it is."""
        npc, table, party = self._outline.cast[number], self._table, len(self.party)
        whos, counts = self.whos(npc.name), [for_party(npc.count, size) for size in PARTY_SIZES]
        if len(whos) in counts and all(table.state.character(who).hidden for who in whos):
            for who in whos[for_party(npc.count, party) :]:
                table.play(table.gm, "discard", who=who)
            self.draft(number, party)
        columns = [flattened(for_party(npc.sheet, size)) for size in PARTY_SIZES]
        wanted = flattened(for_party(npc.sheet, party))
        scaled = [key for key in wanted if any(it.get(key) != wanted[key] for it in columns)]
        for who in self.whos(npc.name) if scaled else ():
            offers, move = table.offers(table.gm), {"move": "correct", "subject": who}
            now = offers.preview(move).answers
            with at("cast", number, "sheet"):
                fits = [
                    answered(offers, move, {"values": {key: it.get(key) for key in scaled}})
                    for it in (wanted, *columns)
                ]
                same = [all(now.get(k, v) == v for k, v in fit.items()) for fit in fits]
                if any(same) and not same[0]:
                    table.submit(table.gm, fits[0])

    def tie(self) -> None:
        """Each relationship is set once the players know of both who are in it."""
        table, people = self._table, (*self._outline.heroes, *self._outline.cast)
        known = {each.id for each in table.state.cast}
        ties = [
            (who, other, tie)
            for person in people
            for tie in person.ties
            for who in known.intersection(self.whos(person.name))
            for other in known.intersection(self.whos(tie.to))
        ]
        with table.changing(table.gm, table.new_key()) as play:
            for who, other, tie in ties:
                try:
                    self._progress.rules.tie(play, who, other, tie.statement, tie.die)
                except Refused as refusal:
                    raise Refused(f"{play.state.name(who)}’s tie to {tie.to}: {refusal}") from None
            if play.lines:
                table.commit(play, "Relationships are set")

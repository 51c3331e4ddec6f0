"""A table of FAST."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from pydantic import Field

from tableside import plugin
from tableside.games.fast.dice.judge import DIFFICULTY
from tableside.games.fast.model import closed
from tableside.games.fast.model.catalogue import ENTRIES, GEAR, POWERS, Entry, Gear, Power
from tableside.games.fast.model.corrections import sheet_corrections, table_corrections
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.measures import ROUND
from tableside.games.fast.model.roll import Roll
from tableside.games.fast.model.tracks import Chase, Fight, Project
from tableside.games.kit.rolls import find_roll
from tableside.plugin import GM, ONLOOKER, TABLE, Ask, Refused, Seat, Window, fact, require

MOST_OF_EACH = 200  # of homebrew gear, powers and entries


class State(plugin.State[Figure]):
    characters: dict[str, Figure] = Field(default_factory=dict)
    clock: int = Field(default=0, ge=0)  # seconds
    rolls: dict[str, Roll] = Field(default_factory=dict)
    last_roll: Roll | None = None
    fight: Fight | None = None
    chase: Chase | None = None
    projects: dict[str, Project] = Field(default_factory=dict)
    questions: dict[str, str] = Field(default_factory=dict)  # divinations that await the GM
    own_gear: dict[str, Gear] = Field(default_factory=dict)
    own_powers: dict[str, Power] = Field(default_factory=dict)
    own_entries: dict[str, Entry] = Field(default_factory=dict)  # the GM's alone
    secret_homebrew: list[str] = Field(default_factory=list)  # keys of own gear and powers

    closes_sheets = True

    def seen_by(self, seat: Seat) -> Self:
        sheets = self.sheets_for(seat)
        unknown = self.unknown_homebrew(sheets.values())
        shut = {who for who, each in sheets.items() if each.withheld}
        return self.common_view(
            *("clock", "projects", "questions"),
            fight=self.fight and self.fight.public(),
            rolls={key: closed.withheld_roll(roll, shut) for key, roll in self.rolls.items()},
            last_roll=self.last_roll and closed.withheld_roll(self.last_roll, shut),
            own_gear={key: it for key, it in self.own_gear.items() if key not in unknown},
            own_powers={key: it for key, it in self.own_powers.items() if key not in unknown},
            characters=sheets.values(),
            chase=self.chase.public() if self.chase else None,
        )

    def may_close(self, character: Figure) -> bool:
        """Not of what a hero drives, crews or possesses."""
        if not (character.npc and (character.aboard or character.effects)):
            return character.npc
        return all(self.characters[who].npc for who in self.hands(character.id))

    def withhold(self, character: Figure) -> Figure:
        return closed.withheld_figure(character)

    def sheet_lines(self, character: Figure) -> dict[str, str]:
        return closed.sheet_lines(character, self.gear, self.powers)

    def how_is(self, figure: Figure) -> str:
        """As in "Ana is now …": in figures, unless the sheet is closed."""
        return (figure.harm or "unhurt") if self.is_closed(figure.id) else figure.health

    def windows(self) -> Iterable[Window[Any]]:
        pushing = [self.chase.pushing] if self.chase and self.chase.pushing else []
        return [*(roll.stage for roll in self.rolls.values()), *pushing]

    def awaiting(self) -> Iterable[str]:
        if self.rolls:
            return []
        if fight := self.fight:
            is_won = self.beaten_sides() and not fight.last_round  # a chase's ends by itself
            return [self.voice(fight.turn) if fight.turn and not is_won else GM]
        choosing = self.chase.sides if self.chase and not self.chase.pushing else ()
        return self.voices(choosing)

    def is_rolling(self, who: str) -> bool:
        sides = [side.who for roll in self.rolls.values() for side in roll.sides]
        return who in sides or bool(self.chase and who in self.chase.sides)

    def correctable(self, subject: str, seat: Seat) -> Sequence[Ask]:
        if subject == TABLE:
            return table_corrections(self.chase, self.projects)
        return sheet_corrections(self.character(subject), seat, self.gear, self.powers)

    # The catalogue, with the table's homebrew.

    @property
    def gear(self) -> dict[str, Gear]:
        return GEAR | self.own_gear if self.own_gear else GEAR

    @property
    def powers(self) -> dict[str, Power]:
        return POWERS | self.own_powers if self.own_powers else POWERS

    @property
    def entries(self) -> dict[str, Entry]:
        return ENTRIES | self.own_entries if self.own_entries else ENTRIES

    def unknown_homebrew(self, known: Iterable[Figure] | None = None) -> list[str]:
        """A secret is out for as long as it is on a sheet that the players can read."""
        if not self.secret_homebrew:
            return []
        known = self.sheets_for(ONLOOKER).values() if known is None else known
        held = {key for each in known for key in each.catalogue_keys}
        held |= {roll.power for roll in (*self.rolls.values(), self.last_roll) if roll}
        return [key for key in self.secret_homebrew if key not in held]

    def working_gear(self, figure: Figure) -> dict[str, Gear]:
        """What is worn or to hand, and neither shorted out nor jammed. Copies count once."""
        gear = self.gear
        held = {item.gear: gear[item.gear] for item in figure.items if item.on}
        if not figure.effects:
            return held
        shorted, jammed = figure.under("emp"), figure.under("jammed")
        return {
            key: each
            for key, each in held.items()
            if not (shorted and each.electronic) and not (jammed and each.jammable)
        }

    def difficulty(self, level: str) -> int:
        return 5 if level == "extreme" and self.switched("extreme-five") else DIFFICULTY[level]

    # Who acts for whom.

    def crew(self, craft: Figure) -> list[Figure]:
        return [each for who in craft.aboard if (each := self.characters[who]).in_play]

    def driver(self, craft: Figure) -> Figure | None:
        return next((each for each in self.crew(craft) if not each.is_helpless), None)

    @fact
    def voice(self, who: str) -> str:
        """Whose player decides for a figure: its possessor's, its driver's, or its own."""
        figure = self.character(who)
        if not (figure.effects or figure.aboard):
            return who
        if (possession := figure.under("possessed")) and self.character(possession.by).in_play:
            return possession.by
        return (self.driver(figure) or figure).id

    def voices(self, whos: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(map(self.voice, whos)))

    @fact
    def hands(self, who: str) -> tuple[str, ...]:
        """Those whose players may act for a figure: any of a ship's crew."""
        figure, voice = self.character(who), self.voice(who)
        if figure.under("possessed"):
            return (voice,)
        crew = figure.aboard if figure.is_ship else []
        return tuple(dict.fromkeys((voice, who, *crew)))

    def controls(self, seat: Seat, who: str) -> bool:
        return any(map(seat.speaks_for, self.hands(who)))

    def controlled(self, who: str, seat: Seat) -> Figure:
        figure = self.character(who)
        require(self.controls(seat, who), f"{figure.name} is not yours to play.")
        return figure

    def controlled_by(self, seat: Seat) -> list[Figure]:
        if seat.is_gm:
            return self.cast
        taken = self._in_other_hands()
        own = [each for each in self.played_by(seat) if each.id not in taken]
        return own + [self.characters[who] for who in taken if self.controls(seat, who)]

    @fact
    def _in_other_hands(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.cast if each.aboard or each.under("possessed"))

    def is_foe(self, who: str) -> bool:
        """There are two sides: the NPCs', with whatever they drive or possess, and the heroes'."""
        figure = self.character(who)
        return (self.characters[self.voice(who)] if figure.effects or figure.aboard else figure).npc

    def is_able(self, figure: Figure) -> bool:
        driverless = figure.kind == "vehicle" and not self.driver(figure)
        return figure.in_play and not (figure.is_helpless or driverless)

    def actor(self, who: str, seat: Seat) -> Figure:
        """A figure that this seat may have do something now."""
        figure = self.controlled(who, seat)
        if hindrance := self._hindrance(who):
            raise Refused(f"{figure.name} {hindrance}.")
        return figure

    @fact
    def _hindrance(self, who: str) -> str:
        if not self.is_able(self.characters[who]):
            return "cannot act"
        is_busy = any(roll.by == who for roll in self.rolls.values())
        return "has a roll open already" if is_busy else ""

    # Where and when.

    @fact
    def is_quiet(self) -> bool:
        return not self.rolls

    @fact
    def has_chase(self) -> bool:
        return self.chase is not None

    @fact
    def has_fight(self) -> bool:
        return self.fight is not None

    @fact
    def fighters(self) -> tuple[str, ...]:
        return tuple(self.fight.at if self.fight else ())

    @fact
    def beaten_sides(self) -> tuple[str, ...]:
        standing: dict[str, bool] = {}
        for each in map(self.character, self.fighters()):
            if each.in_play and each.kind != "vehicle":
                side = "NPC" if self.is_foe(each.id) else "hero"
                standing[side] = standing.get(side, False) or not each.is_beaten
        return tuple(side for side, up in standing.items() if not up)

    @fact
    def is_fighting(self, who: str) -> bool:
        return self.fight is not None and who in self.fight.at

    @fact
    def most_rolled(self, who: str) -> int:
        """The most dice that everyone has seen them attack or defend with in this fight."""
        return self.fight.most_rolled.get(who, 0) if self.fight else 0

    @fact
    def has_turn(self, who: str) -> bool:
        """A vehicle acts on its driver's turn."""
        figure = self.character(who)
        driver = self.driver(figure) if figure.kind == "vehicle" else None
        return self.fight is not None and self.fight.turn == (driver or figure).id

    def require_turn(self, who: str) -> None:
        waits = self.is_fighting(who) and not self.has_turn(who)
        require(not waits, f"It is not {self.name(who)}’s turn.")

    def distance(self, who: str, other: str) -> int | None:
        """In metres. Outside a fight nobody's place is known."""
        fight = self.fight if self.is_fighting(who) else None
        return fight.gap(who, other) if fight and other in fight.at else None

    def around(
        self, figure: Figure, metres: int | None = None, *, dead: bool = False
    ) -> list[Figure]:
        """The others in its fight, or else its scene. Ships and people never meet."""
        kind, present = figure.is_ship, map(self.characters.__getitem__, self._company(figure.id))
        near = [it for it in present if it is not figure and it.in_play and it.is_ship == kind]
        near = [each for each in near if dead or not each.dead]
        if metres is None or not self.is_fighting(figure.id):
            return near
        return [each for each in near if (self.distance(figure.id, each.id) or 0) <= metres]

    def _company(self, who: str) -> Iterable[str]:
        if self.is_fighting(who):
            return self.fighters()
        return scene.present if (scene := self.scene_of(who)) else self.characters

    @property
    @fact
    def round_length(self) -> int:
        return self.fight.round_length if self.fight else ROUND

    def after(self, rounds: int) -> int:
        return self.clock + rounds * self.round_length

    def after_turns(self, who: str, rounds: int) -> int:
        """Late enough to cover this many of their turns, wherever they are in the order."""
        return self.after(rounds + bool(self.fight and self.fight.has_acted(who)))

    def roll(self, roll: str) -> Roll:
        return find_roll(self.rolls, roll)

    def side_name(self, who: str, otherwise: str) -> str:
        return otherwise if who == GM else self.name(who)


def the_fight(state: State) -> Fight:
    if not state.fight:
        raise Refused("There is no fight.")
    return state.fight

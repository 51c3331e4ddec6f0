"""A table of Humanity, Blessed."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self

from pydantic import Field

from tableside.games.humanity_blessed.model import corrections, expiring
from tableside.games.humanity_blessed.model.abilities import Timing, on_sheet
from tableside.games.humanity_blessed.model.characters import Person, Trade
from tableside.games.humanity_blessed.model.endeavor import Endeavor
from tableside.games.humanity_blessed.model.fallout import Fallout
from tableside.games.humanity_blessed.model.roll import Roll, Side
from tableside.games.humanity_blessed.model.stages import Step
from tableside.games.humanity_blessed.model.world import World
from tableside.games.kit.foes import lines
from tableside.games.kit.rolls import find_roll
from tableside.plugin import TABLE, Ask, Model, Name, Refused, Scene, Seat, Window, fact, listed


class Task(Model):
    stat: str
    passed: bool | None = None


class LongAction(Model):
    id: str
    kind: Literal["long", "craft", "plan"]
    aim: Name
    people: list[str]
    target: int
    against: str = ""  # whom each step is a Contest with
    steps: list[Task]

    @property
    def needed(self) -> int:
        """How many more must come off."""
        return max(0, -(-len(self.steps) // 2) - sum(bool(each.passed) for each in self.steps))


class State(World):
    # What is under way.
    rolls: dict[str, Roll] = Field(default_factory=dict)
    last_roll: Roll | None = None
    fallout: list[Fallout] = Field(default_factory=list)
    long_actions: dict[str, LongAction] = Field(default_factory=dict)
    fights: list[tuple[str, str]] = Field(default_factory=list)
    trades: list[Trade] = Field(default_factory=list)
    endeavor: Endeavor | None = None
    xp_record: int = 0

    closes_sheets = True

    def seen_by(self, seat: Seat) -> Self:
        return self.common_view(
            *("added_stat", "added_name", "added_scope", "values", "backstory", "species"),
            *("magic", "group_history", "awards", "supply", "drought", "lucky", "hardy"),
            *("hardship", "fallout", "long_actions", "fights", "trades", "xp_record"),
            endeavor=self.endeavor and self.endeavor.public(),
            characters=[each.public() for each in self.sheets_for(seat).values()],
            rolls=self.rolls,
            last_roll=self.last_roll,
        )

    def may_close(self, character: Person) -> bool:
        """A summon is no more than its die, which the rules of a Clash give out."""
        return character.is_npc and not character.summoner

    def withhold(self, character: Person) -> Person:
        """An opponent may roll their Haze, and the party plays toward a Monstrosity's stamina."""
        plain, board = ("conditions", "haze"), self.endeavor
        is_faced = board and board.kind == "monstrous" and character.id in board.tokens
        kind = "npc" if character.disguise_of and not is_faced else character.kind
        cap = 4 if character.cap and kind != "npc" else 0
        blank = character.withholding(*plain, kind=kind, cap=cap, usual_die=6, stamina=cap)
        blank.kind = kind
        if is_faced:
            blank.stamina = character.stamina
        return blank

    def sheet_lines(self, character: Person) -> dict[str, str]:
        own = {self.stat_name(it): character.stats.get(it) for it in self.raisable_stats}
        stats = {name: f"d{die or character.usual_die}" for name, die in own.items()}
        return lines(
            {
                **({"Die": f"dc{character.cap}"} if character.cap else stats),
                "Stamina": str(character.stamina or ""),
                "Abilities": [entry.title(owned) for entry, owned in on_sheet(character)],
                "Touchstones": character.touchstones,
                "Items": [each.name for each in character.items.values()],
                "Blessings": list(map(str, character.worths)),
            }
        )

    def windows(self) -> Iterable[Window[Any]]:
        stages = [roll.stage for roll in self.rolls.values() if roll.stage.kind != "parked"]
        return [*stages, step] if (step := self.step) else stages

    def awaiting(self) -> Iterable[str]:
        """Between rounds no window is open, but everyone has an action to declare."""
        between = self.running and not self.running.agenda and not self.rolls
        return [token.who for token in self.board.active] if between else ()

    def is_rolling(self, who: str) -> bool:
        return self.roll_of(who) is not None or who in (self.running.tokens if self.running else ())

    def expiring_with_scene(self, scene: Scene) -> Iterable[str]:
        return expiring.with_scene(self, self.trades, scene)

    def expiring_with_session(self) -> Iterable[str]:
        return expiring.with_session(self, self.trades)

    def correctable(self, subject: str, seat: Seat) -> Sequence[Ask]:
        if subject == TABLE:
            return list(corrections.of_table(self, self.xp_record))
        return corrections.of_character(self, self.character(subject), seat)

    # People

    def touchstones(self, who: str) -> list[str]:
        """What a character's History covers just now."""
        found = list(self.character(who).touchstones)
        for trade in self.trades:
            swaps = {trade.who: (trade.gave, trade.got), trade.other: (trade.got, trade.gave)}
            if who in swaps:
                found = [swaps[who][1] if each == swaps[who][0] else each for each in found]
        return found

    def names(self, people: Iterable[str]) -> str:
        return listed(map(self.name, people))

    @fact
    def around(self, who: str) -> list[Person]:
        """Everyone in a character's scene, themselves included; or everyone who is in none."""
        if scene := self.scene_of(who):
            return [each for other in scene.present if (each := self.character(other)).in_play]
        elsewhere = {other for scene in self.open_scenes for other in scene.present}
        return [each for each in self.cast if each.id not in elsewhere]

    @fact
    def are_near(self, who: str, other: str) -> bool:
        scene = self.scene_of(other)
        near = who in scene.present if scene else not self.scene_of(who)
        return near and self.character(who).in_play

    @fact
    def are_allies(self, who: str, other: str) -> bool:
        tokens = self.running.tokens if self.running else {}
        if who in tokens and other in tokens:
            return tokens[who].foe == tokens[other].foe
        return self.character(who).is_npc == self.character(other).is_npc

    def is_the_gms(self, who: str) -> bool:
        """An NPC, unless it is a player's summon."""
        return self.character(self.character(who).summoner or who).is_npc

    def have_fought(self, who: str, other: str) -> bool:
        return (who, other) in self.fights or (other, who) in self.fights

    def join(self, person: Person) -> None:
        """Add a character, into the newest scene if there is one."""
        self.add(person)
        for scene in self.open_scenes[-1:]:
            scene.present.append(person.id)

    # Rolls

    def roll(self, roll: str) -> Roll:
        return find_roll(self.rolls, roll)

    @property
    @fact
    def has_rolls(self) -> bool:
        return bool(self.rolls)

    @fact
    def roll_of(self, who: str) -> Roll | None:
        return next((roll for roll in self.rolls.values() if who in roll.members), None)

    @fact
    def why_busy(self, who: str) -> str:
        """Why a character cannot start a roll, or be rolled against; empty if they can."""
        if not self.character(who).in_play:
            return f"{self.name(who)} is not in play."
        if self.running and self.running.in_round and who in self.running.tokens:
            return f"{self.name(who)} is in the middle of a round."
        return f"{self.name(who)} is in another roll." if self.roll_of(who) else ""

    def free_near(self, who: str) -> list[Person]:
        """Those around a character for whom `why_busy` is empty, found in one pass."""
        busy = {other for roll in self.rolls.values() for other in roll.members}
        if self.running and self.running.in_round:
            busy |= set(self.running.tokens)
        return [each for each in self.around(who) if each.id not in busy]

    @fact
    def has_free_company(self, who: str) -> bool:
        return any(each.id != who and not self.why_busy(each.id) for each in self.around(who))

    def why_not_free(self, who: str, roll: Roll, *, helping: bool = False) -> str:
        """Why a character cannot Help, join or step into a roll; empty if they can."""
        if roll.part and self.running:
            return self._why_off_camera(who, roll, helping)
        if not self.are_near(who, roll.attack.lead):
            return f"{self.name(who)} is not near enough."
        return self.why_busy(who)

    def _why_off_camera(self, who: str, roll: Roll, helping: bool) -> str:
        """The Camera Rule: nobody has a part in two rolls of one round."""
        board, name, lead = self.board, self.name(who), roll.attack.lead
        if not board.is_in(who) or (board.is_in(lead) and not board.can_reach(who, lead)):
            return f"{name} is not within reach."
        if self.roll_of(who):
            return f"{name} is in another roll."
        if roll.part == "extra":
            return ""
        if who in board.involved:
            return f"{name} has had their part in this round."
        action = board.action_of(who)
        if action and (len(action.members) > 1 or (helping and action.stat)):
            return f"{name} is busy with another action."
        return ""

    @fact
    def moments(self) -> list[tuple[str, Timing]]:
        """Where an Ability might be used now: the sheet, each open roll, and the round."""
        found: list[tuple[str, Timing]] = [("", "sheet")]
        for roll in self.rolls.values():
            if (kind := roll.stage.kind) != "setting" and kind != "forcing":
                found.append((roll.id, kind))
        if (step := self.step) and step.kind in ("adjusting", "occasion"):
            found.append((step.subject, "occasion" if step.kind == "occasion" else "adjusting"))
        return found

    # The Endeavor

    @property
    def board(self) -> Endeavor:
        if self.endeavor is None:
            raise Refused("There is no Endeavor.")
        return self.endeavor

    @property
    def running(self) -> Endeavor | None:
        return self.endeavor if self.endeavor and not self.endeavor.result else None

    @property
    @fact
    def step(self) -> Step | None:
        """The round's next step, unless it is waiting for a roll."""
        if not (self.endeavor and self.endeavor.agenda):
            return None
        whos = self.endeavor.tokens.keys()
        for roll in self.rolls.values():
            if roll.stage.kind != "parked" and not whos.isdisjoint(roll.members):
                return None
        return self.endeavor.agenda[0]

    @property
    @fact
    def round_number(self) -> int:
        """0 outside an Endeavor, a lone round of simultaneous actions included."""
        return self.running.round if self.running and self.running.has_line else 0

    @property
    def round_of_bids(self) -> int:
        """As `round_number`, but between rounds it is the coming one."""
        board = self.running
        return board.round + (not board.in_round) if board and board.has_line else 0

    @property
    def bids_are_open(self) -> bool:
        return self.step is not None and self.step.kind == "bidding"

    def best_other_bidder(self, roll: Roll) -> Side | None:
        others = (it.attack for it in self.rolls.values() if it.opening and it.id != roll.id)
        return max(others, key=lambda side: side.total, default=None)

    def best_other_bid(self, roll: Roll) -> int:
        best = self.best_other_bidder(roll)
        return best.total if best else 0

    def involve(self, people: Iterable[str]) -> None:
        self.board.involved = list(dict.fromkeys([*self.board.involved, *people]))

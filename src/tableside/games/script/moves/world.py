"""The GM's setting, points, surroundings and town."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from tableside.engine import Ask, Choice, Number, Offer, Option, Seat, Text, clean_text, require
from tableside.games.kit.ladder import die_options
from tableside.games.script.asks import named_options
from tableside.games.script.catalogue import CATALOGUE, GENERIC_SKILLS, skill_key
from tableside.games.script.characters import LIST_LIMIT, Hindrance
from tableside.games.script.gear import MOST, Feature
from tableside.games.script.moves.subjects import OnHero
from tableside.games.script.state import Move, Play, State

SKILL_LIMIT = 60
FEATURE_LIMIT = 30
OPEN_HEADINGS = CATALOGUE.open_headings | CATALOGUE.town


def _read_skills(text: str) -> dict[str, str]:
    names = [name for part in re.split("[,\n]", text) if (name := clean_text(part, "A skill"))]
    skills = {skill_key(name): name for name in names}
    require(
        len(skills) <= SKILL_LIMIT, f"That is {len(skills)} skills; the limit is {SKILL_LIMIT}."
    )
    return skills or dict(GENERIC_SKILLS)


class SetUp(Move):
    gm_only = housekeeping = True
    game_type: str = ""
    xp_scale: str = ""
    skills: str = ""
    speed: int = 0
    unarmed_damage: int = 0
    crisis_name: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        types = [
            Option(key, key.title(), f"{it.core} core points")
            for key, it in CATALOGUE.game_types.items()
        ]
        scales = [Option("", "To suit the game", "Hard if Gritty")]
        scales += [
            Option(k, k.title(), f"From {xp[0]} XP") for k, xp in CATALOGUE.xp_scales.items()
        ]
        suits = view.xp_scale == CATALOGUE.game_types[view.game_type].xp_scale
        listing = "Commas between them. Empty it for the generic list."
        minis = "Leave it at 0 unless you measure moves with miniatures."
        crises = ("Crisis", "Notoriety", "Responsibility", "Corruption")
        asks = [
            Choice("game_type", "Type of game", types, default=view.game_type),
            Choice("xp_scale", "XP for a level", scales, default="" if suits else view.xp_scale),
            Text(
                "skills", "Skills", default=", ".join(view.skills.values()), long=True, hint=listing
            ),
        ]
        seldom = [
            Number("speed", "Base speed in inches", 0, MOST, default=view.speed, hint=minis),
            Number("unarmed_damage", "Unarmed damage", 0, MOST, default=view.unarmed_damage),
            Text("crisis_name", "A crisis is called", default=view.crisis_name, suggestions=crises),
        ]
        asks += [replace(ask, rare=True) for ask in seldom]
        kept = "Existing levels are kept." if view.heroes else ""
        return Offer("Set up the game", asks, verb="Save", hint=kept)

    def apply(self, play: Play) -> None:
        state = play.state
        state.game_type, state.skills = self.game_type, _read_skills(self.skills)
        state.xp_scale = self.xp_scale or CATALOGUE.game_types[self.game_type].xp_scale
        state.speed, state.unarmed_damage = self.speed, self.unarmed_damage
        state.crisis_name = self.crisis_name or "Crisis"
        core, skill = state.budget
        game = f"A {state.game_type.title()} game on the {state.xp_scale.title()} XP scale"
        play.say(f"{game}: {core} core points and {skill} skill points.", rule="building")


class WriteRule(Move):
    """A plain field for a heading that the book leaves empty."""

    gm_only = housekeeping = True
    heading: str
    text: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(heading=heading) for heading in OPEN_HEADINGS]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self.heading in OPEN_HEADINGS, "The book has no such empty heading.")
        now = view.own_rules.get(self.heading)
        ask = Text("text", "How this table plays it", default=now, long=True)
        return Offer(OPEN_HEADINGS[self.heading], [ask], verb="Save")

    def apply(self, play: Play) -> None:
        play.state.own_rules[self.heading] = self.text
        play.say(f"The GM writes the table's rule for “{OPEN_HEADINGS[self.heading]}”.")


class SpendGmPoints(Move):
    gm_only = True
    cost: int = 1
    intrusion: str = ""
    target: str = ""
    difficulty: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.gm_points, "Buy a player's 1 to gain a GM point.")
        heroes = named_options(it for it in view.heroes if len(it.hindrances) < LIST_LIMIT)
        asks: list[Ask] = [
            Text("intrusion", "What happens", required=True),
            Number("cost", "GM points", 1, view.gm_points),
            Choice("target", "It hinders", [Option("", "Nobody"), *heroes], leads=True),
        ]
        if self.target:
            asks.append(Number("difficulty", "Added to their next Difficulty", 1, 10))
        return Offer("Spend GM points", asks, verb="Spend")

    def apply(self, play: Play) -> None:
        play.state.gm_points -= self.cost
        told = f"The GM spends {self.cost}: {self.intrusion}"
        if self.target:
            hero = play.state.hero(self.target)
            hero.hindrances.append(Hindrance(name=self.intrusion, difficulty=self.difficulty))
            told += f" (+{self.difficulty} Difficulty on {hero.name}’s next check)"
        play.say(told, rule="gm-points")


class AddFeature(Move):
    gm_only = True
    name: str = ""
    die: int = 8

    def offer(self, view: State, seat: Seat) -> Offer:
        full = f"A table holds at most {FEATURE_LIMIT} environment dice."
        require(len(view.features) < FEATURE_LIMIT, full)
        ideas = ("Crowd", "Thick fog", "High ground", "Asteroid field")
        asks = [
            Text("name", "A zone, feature or object", required=True, suggestions=ideas),
            Choice("die", "Its die", die_options(), default=8),
        ]
        return Offer("Add an environment die", asks, verb="Add")

    def apply(self, play: Play) -> None:
        scene = next((each.id for each in reversed(play.state.open_scenes)), "")
        play.state.features[play.new_id()] = Feature(name=self.name, die=self.die, scene=scene)
        play.say(f"{self.name} lends a d{self.die} to anyone who uses it.", rule="environment")


class RemoveFeature(Move):
    gm_only = housekeeping = True
    feature: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(feature=key) for key in view.features]

    def offer(self, view: State, seat: Seat) -> Offer:
        return Offer("Remove")

    def apply(self, play: Play) -> None:
        play.say(f"{play.state.features.pop(self.feature).name} no longer lends a die.")


class EnterTown(Move):
    gm_only = True
    name: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.town, f"The party is in {view.town}.")
        return Offer("Enter a town", [Text("name", "Its name", required=True)])

    def apply(self, play: Play) -> None:
        play.state.town = self.name
        play.state.put_away_results()
        play.say(f"The party enters {self.name}.", rule="town")


class LeaveTown(Move):
    gm_only = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.town, "The party is not in a town.")
        return Offer("Leave town")

    def apply(self, play: Play) -> None:
        play.say(f"The party leaves {play.state.town}.")
        play.state.town, play.state.errands = "", {}
        play.state.put_away_results()


class Visit(OnHero):
    """The book lists four things to do in town, and gives them no effects."""

    errand: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        hero = view.hero(self.who, seat)
        require(view.town, "The party is not in a town.")
        options = [Option(key, label) for key, label in CATALOGUE.town.items()]
        ask = Choice("errand", f"What does {hero.name} do?", options, submits=True)
        return Offer(f"{hero.name} in town", [ask])

    def apply(self, play: Play) -> None:
        play.state.errands[self.who] = self.errand
        errand = CATALOGUE.town[self.errand].lower()
        play.say(f"{play.state.name(self.who)} chooses to {errand}.", rule="town")


MOVES = (SetUp, WriteRule, SpendGmPoints, AddFeature, RemoveFeature, EnterTown, LeaveTown, Visit)

"""Adding the GM's enemies and NPCs."""

import itertools

from pydantic import Field

from tableside.engine import (
    Flag,
    Number,
    Offer,
    Pool,
    Seat,
    Text,
    listed,
)
from tableside.engine.model import NAME_LIMIT
from tableside.engine.state import CHARACTER_LIMIT
from tableside.games.kit.ladder import LADDER
from tableside.games.script.characters import (
    MOST_ENEMY_DICE,
    Enemy,
)
from tableside.games.script.gear import MOST
from tableside.games.script.judge import HARDEST
from tableside.games.script.state import Move, Play, State

ENEMY_NAMES = ("Bandit", "Guard", "Wolf", "Cultist", "Drone")
MOST_AT_ONCE = 8
_LONGEST_STEM = NAME_LIMIT - 4  # leaves a name room for its number


class AddEnemy(Move):
    """The book gives enemies no rules, so the GM supplies every number."""

    gm_only = True
    name: str = ""
    count: int = 1
    concept: str = ""
    dice: list[int] = Field(default_factory=list)
    health: int = 1
    risk: int = 1
    damage: int = 0
    immortal: bool = False
    hidden: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        view.require_room()
        room = CHARACTER_LIMIT - len(view.characters)
        armour = "1 for everyday clothes, 2 for light armour, 3 for heavy."
        asks = [
            Text("name", "Name", required=True, suggestions=ENEMY_NAMES),
            Number("count", "How many", 1, min(MOST_AT_ONCE, room), default=1),
            Pool("dice", "Dice that it rolls", LADDER, default=[6, 6], most=MOST_ENEMY_DICE),
            Number("health", "Health", 1, MOST, default=6),
            Number("risk", "Risk to hit", 1, HARDEST, hint=armour),
            Number("damage", "Damage of a hit", 0, MOST, default=2),
            Flag("hidden", "Keep it as a hidden draft"),
            Text("concept", "In a few words", rare=True),
            Flag("immortal", "Immortal", rare=True),
        ]
        return Offer("Add an enemy or NPC", asks, verb="Add")

    def apply(self, play: Play) -> None:
        names, ids = self._names(play.state), []
        for name in names:
            sheet = self.model_dump(exclude={"count", "name"})
            enemy = Enemy(id=play.new_id(), name=name, most_health=self.health, **sheet)
            play.state.add(enemy)
            ids.append(enemy.id)
        if play.state.open_scenes:
            play.state.open_scenes[-1].present += ids
        who, joins = listed(names), "join" if names[1:] else "joins"
        play.say(f"Drafted {who}." if self.hidden else f"{who} {joins} the story.", about=ids)

    def _names(self, state: State) -> list[str]:
        """Several are numbered, after any of that name who are here already."""
        if self.count == 1:
            return [self.name]
        taken = {each.name for each in state.characters.values()}
        numbered = (f"{self.name[:_LONGEST_STEM]} {number}" for number in itertools.count(1))
        return list(itertools.islice((it for it in numbered if it not in taken), self.count))


MOVES = (AddEnemy,)

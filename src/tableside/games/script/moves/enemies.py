"""Adding the GM's enemies and NPCs."""

from pydantic import Field

from tableside.games.kit.ladder import LADDER
from tableside.games.script.dice.judge import HARDEST
from tableside.games.script.model.characters import MOST_ENEMY_DICE, Enemy
from tableside.games.script.model.gear import MOST
from tableside.games.script.model.state import State
from tableside.games.script.moves.subjects import Move
from tableside.games.script.rules.play import Play
from tableside.plugin import (
    ASK_HIDDEN,
    CHARACTER_LIMIT,
    Flag,
    Number,
    Offer,
    Pool,
    Seat,
    Text,
    listed,
    numbered,
)

ENEMY_NAMES = ("Bandit", "Guard", "Wolf", "Cultist", "Drone")
MOST_AT_ONCE = 8


class AddEnemy(Move):
    """The book gives enemies no rules, so the GM supplies every number."""

    gm_only = True
    name: str = ""
    count: int = 1
    hidden: bool = False
    concept: str = ""
    dice: list[int] = Field(default_factory=list)
    health: int = 1
    risk: int = 1
    damage: int = 0
    immortal: bool = False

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
            ASK_HIDDEN,
            Text("concept", "In a few words", rare=True),
            Flag("immortal", "Immortal", hint="Only a God Ender makes it Killable.", rare=True),
        ]
        return Offer("Add an enemy or NPC", asks, verb="Add")

    def apply(self, play: Play) -> None:
        state, sheet = play.state, self.model_dump(exclude={"name", "count"})
        names = numbered(state, self.name, self.count, hidden=self.hidden)
        ids = [play.new_id() for _ in names]
        for who, name in zip(ids, names, strict=True):
            state.add(Enemy(id=who, name=name, most_health=self.health, **sheet))
        if state.open_scenes:
            state.open_scenes[-1].present += ids
        all_of, join = listed(names), "join" if names[1:] else "joins"
        play.say(f"Drafted {all_of}." if self.hidden else f"{all_of} {join} the story.", about=ids)


MOVES = (AddEnemy,)

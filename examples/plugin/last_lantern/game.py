"""The state, the moves and the game itself."""

from tableside import odds
from tableside import plugin as ts

TRAITS = {"nerve": "Nerve", "wits": "Wits", "heart": "Heart"}
TARGET, FULL_LAMP = 5, 6


class Wanderer(ts.Character):
    traits: dict[str, int]

    @property
    def is_npc(self):
        return False


class Stumble(ts.Window):
    """A roll has fallen short, and a friend may still raise the lantern."""

    total: int

    def asks(self, state):
        can_help = state.oil > 1 and self.total < TARGET
        return [each.id for each in state.cast if can_help and each.id != self.subject]

    def close(self, play):
        cave, name = play.state, play.state.name(self.subject)
        cave.stumble = None
        if self.total >= TARGET:
            cave.steps += 1
            play.say(f"{name} leads everyone a step on.", rule="venturing")
        else:
            cave.oil = max(0, cave.oil - 1)
            play.say(f"{name} loses the way, and 1 oil burns.", rule="venturing")
        if cave.steps >= cave.depth or not cave.oil:
            cave.lit = False
            play.say("Daylight!" if cave.steps >= cave.depth else "The lantern goes out.")


class Cave(ts.State[Wanderer]):
    lit: bool = False
    oil: int = 0
    steps: int = 0
    depth: int = 0  # the Keeper's secret: the steps to daylight
    stumble: Stumble | None = None

    def seen_by(self, seat):
        return self.common_view(
            "lit", "oil", "steps", "stumble", characters=self.characters.values()
        )

    def windows(self):
        return [self.stumble] if self.stumble else []

    def correctable(self, subject, seat):
        oil = ts.Number("oil", "Oil", 1, FULL_LAMP, default=self.oil)
        return [oil] if subject == ts.TABLE and seat.is_gm and self.lit else []


class Wander(ts.Move[Cave]):
    name: str = ""
    traits: dict[str, int] | None = None

    def offer(self, view, seat):
        view.require_room()
        name = ts.Text("name", "Name", required=True, suggestions=["Moth", "Flint", "Wick"])
        return ts.Offer(
            "Make a wanderer", [name, ts.Assign("traits", "Traits", TRAITS, [10, 8, 6])]
        )

    def apply(self, play):
        wanderer = Wanderer(id=play.new_id(), name=self.name, traits=self.traits)
        play.state.add(wanderer)
        play.claim(wanderer.id)
        play.say(f"{self.name} steps into the dark.")


class Light(ts.Move[Cave]):
    gm_only = True
    depth: int = 5

    def offer(self, view, seat):
        ts.require(not view.lit, "The lantern is lit already.")
        depth = ts.Number("depth", "Steps to daylight, in secret", 1, 12, default=5)
        return ts.Offer("Light the lantern", [depth])

    def apply(self, play):
        cave = play.state
        cave.lit, cave.oil, cave.steps, cave.depth = True, FULL_LAMP, 0, self.depth
        play.say("The lantern is lit.", rule="the-lantern")


class Venture(ts.Move[Cave]):
    who: str
    trait: str

    @classmethod
    def candidates(cls, view, seat):
        return [cls(who=each.id, trait=trait) for each in view.played_by(seat) for trait in TRAITS]

    def offer(self, view, seat):
        wanderer = view.character(self.who, seat)
        ts.require(self.trait in wanderer.traits, "There is no such trait.")
        ts.require(view.lit and not view.stumble, "Nobody can venture on just now.")
        return ts.Offer(f"Venture with {TRAITS[self.trait]}", throws=True)

    def odds(self, view):
        sides = view.character(self.who).traits[self.trait]
        return {"A step on": odds(f"d{sides}").at_least(TARGET)}

    def apply(self, play):
        wanderer = play.state.character(self.who)
        face = throw(play, wanderer.name, ts.Die(wanderer.traits[self.trait], TRAITS[self.trait]))
        # The engine closes a window at once if it has nobody to ask.
        play.state.stumble = Stumble(id=play.new_id(), subject=self.who, total=face)


class Shine(ts.Move[Cave]):
    window: str
    who: str

    @classmethod
    def candidates(cls, view, seat):
        return [cls(window=it.id, who=who) for it in view.windows() for who in it.waiting(view)]

    def offer(self, view, seat):
        view.character(self.who, seat)
        ts.require(view.stumble, "Nobody needs the light.")
        return ts.Offer("Raise the lantern", cost="1 oil", hint="Add a d4.", throws=True)

    def odds(self, view):
        return {"A step on": odds("d4").at_least(TARGET - view.stumble.total)}

    def apply(self, play):
        cave = play.state
        cave.oil -= 1
        cave.stumble.total += throw(play, cave.name(self.who), ts.Die(4, "the lantern"))
        cave.stumble.passed.append(self.who)


def throw(play, name, die):
    (face,) = play.throw([die])
    shown = ts.ShownDie(sides=die.sides, face=face)
    play.say(f"{name} rolls {face} for {die.label}.", dice=[[shown]])
    return face


class LastLantern(ts.Game[Cave]):
    key = "last-lantern"
    title = "Last Lantern"
    tagline = "Lost underground, with one lamp between you."
    credit = "Last Lantern is Tableside's example game."
    accent = ("#4a4fb5", "#aab0ff")
    gm_title = "Keeper"
    state = Cave
    moves = (Wander, Light, Venture, Shine)

    def demo(self, table):
        for name in ("Moth", "Flint"):
            table.play(table.add_seat(name), "wander", name=name)
        table.play(table.gm, "light")


GAME = LastLantern()

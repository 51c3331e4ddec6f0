"""Three travellers, and a toll that nobody agreed to."""

from tableside.games.script.model.catalogue import CATALOGUE
from tableside.games.script.model.state import State
from tableside.plugin import Table

_ENEMIES = (
    {"name": "Bandit", "concept": "Behind the barrels", "risk": 2, "health": 6, "damage": 3},
    {"name": "Lookout", "concept": "Young, and bored", "dice": [6, 4], "health": 4},
    {
        "name": "The Tollkeeper",
        "concept": "Older than the bridge",
        "dice": [10, 8, 8],
        "health": 14,
        "risk": 3,
        "damage": 5,
        "immortal": True,
        "hidden": True,
    },
)


def seat_cast(table: Table[State]) -> None:
    gm = table.gm

    def named(name: str) -> str:
        return next(each.id for each in table.state.characters.values() if each.name == name)

    table.play(gm, "set_up", skills=", ".join([*CATALOGUE.skills, "Gunplay"]), speed=6)
    for name in ("Jessie", "Brannoch", "Odalys"):
        table.play(table.add_seat(name), "take_ready_made", name=name)
    for enemy in _ENEMIES:
        table.submit(gm, {"move": "add_enemy", **enemy})
    table.play(
        gm,
        "start_scene",
        title="The toll at Cinder Bridge",
        place="Cinder Bridge",
        opening="A chain hangs across the only bridge for forty miles. Someone behind the barrels "
        "wants your bike, and something under the planks is listening.",
        present=list(table.state.characters),
    )
    table.play(gm, "add_feature", name="River fog", die=8)
    table.play(gm, "award_xp", xp=280, reason="the road so far")
    table.play(gm, "grant_perk", who=named("Jessie"), perk=0)
    table.play(
        gm,
        "call_check",
        check="5v2",
        attribute="reflex",
        skill="gunplay",
        rollers=[named("Jessie")],
        intent="shoot the chain loose",
    )

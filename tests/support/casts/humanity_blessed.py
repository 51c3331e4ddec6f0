"""Three friends, a toll keeper, and a river on the rise."""

from collections import Counter

from tableside.games.humanity_blessed.model.state import State
from tableside.plugin import Table

_POOLS = {"Pip": "2 4 4 5", "Odalys": "2 3 3", "Bram": "1 3 6"}


def seat_cast(table: Table[State]) -> None:
    gm = table.gm

    def named(name: str) -> str:
        return next(each.id for each in table.state.characters.values() if each.name == name)

    table.play(gm, "set_awards", awards=["high-success", "lucky-number"])
    for name, pool in _POOLS.items():
        table.play(table.add_seat(name), "take_ready_made", name=name)
        table.play(gm, "correct_pool", who=named(name), counts=dict(Counter(pool.split())))
    table.play(
        gm,
        "add_npc",
        name="Warden Crake",
        description="Keeps the lock, and every key to it",
        odd_stat="heart",
        odd_die=4,
        history="The river's by-laws",
        motive="Opened the sluice himself, and is ashamed",
        ties="Bram's old skipper; owes Odalys a book",
        ability="tactful-speech",
    )
    table.play(
        gm,
        "start_scene",
        title="The lock gates, at midnight",
        place="Tallow Lock",
        opening="The river is a foot from the top of the wall and the winding key is on the far "
        "side. Warden Crake says that nobody is to touch anything.",
        present=list(table.state.characters),
    )
    table.play(
        gm,
        "call_check",
        people=[named("Odalys")],
        stat="head",
        intent="recalling how the old sluice works",
        tags=["memory"],
        target=8,
    )

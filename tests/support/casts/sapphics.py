"""Three Bottoms, one Doll, and a bad night at the diner."""

from typing import Any

from tableside.games.sapphics.model.state import State
from tableside.plugin import Table
from tableside.plugin.dice import GivenFaces

_WORLD = {
    "tone": "Dramedy",
    "setting": "Forest",
    "settlement": "Tourist town",
    "disruption": "A seeker of veil beings",
}
_PLACES = ("The diner", "The old mill", "The radio tower", "The lake")
_FEELINGS = {
    "Marisol": {
        "Vesper": (8, "She owes me"),
        "Wren": (10, "My safe place"),
        "Odile": (4, "A source"),
    },
    "Vesper": {"Marisol": (8, "Too curious"), "Wren": (4, "Dusty"), "Odile": (10, "Never again")},
    "Wren": {
        "Marisol": (10, "She can't find out"),
        "Vesper": (8, "Bad news"),
        "Odile": (4, "Who?"),
    },
}


def seat_cast(table: Table[State]) -> None:
    for name in _FEELINGS:
        table.play(table.add_seat(name), "take_ready_made", name=name)
    _make_the_world(table)
    _relate(table)
    _open_the_scene(table)
    _wren_corners_odile(table)
    _marisol_presses_vesper(table)


def _id(table: Table[State], name: str) -> str:
    return next(each.id for each in table.state.characters.values() if each.name == name)


def _act(table: Table[State], name: str, move: str, /, **fields: Any) -> None:
    who = _id(table, name)
    table.play(table.answering_seat(who) or table.gm, move, who=who, **fields)


def _make_the_world(table: Table[State]) -> None:
    top = table.gm
    for key, answer in _WORLD.items():
        table.play(top, "pick_world", table=key, answer=answer)
    for seat, place in zip(table.seats.values(), _PLACES, strict=False):
        table.play(seat, "add_place", name=place)
    table.play(
        top,
        "add_doll",
        name="Odile",
        description="Tall, Professional, Ambitious Human",
        stats={"strong": 4, "smooth": 6, "smart": 10, "spirit": 6},
        first="Monster hunter",
        second="Expense account",
        negative="Still loves Vesper",
    )
    table.play(top, "add_scenery", kind="extra", scene="", name="Birdie", description="Waitress")
    table.play(top, "add_scenery", kind="obstacle", scene="", name="The locked case", needed=3)
    table.play(top, "finish_setup")
    bruises = {
        "Marisol": {"drive": 2, "stress.alone": 8},
        "Wren": {"drive": 3, "stress.anxious": 10},
    }
    for name, values in bruises.items():
        table.play(top, "correct", subject=_id(table, name), values=values)


def _relate(table: Table[State]) -> None:
    for name, feelings in _FEELINGS.items():
        dice = {_id(table, other): die for other, (die, _) in feelings.items()}
        statements = {_id(table, other): statement for other, (_, statement) in feelings.items()}
        _act(table, name, "set_relationships", dice=dice, statements=statements)
    vesper, marisol = _id(table, "Vesper"), _id(table, "Marisol")
    feels = {vesper: "The one that got away", marisol: "Useful"}
    _act(
        table, "Odile", "set_doll_relationships", important=vesper, mild=[marisol], statements=feels
    )


def _open_the_scene(table: Table[State]) -> None:
    table.play(
        table.gm,
        "start_scene",
        title="The diner, after closing",
        place="The diner",
        opening="The neon sign stutters. Odile has left her case on the counter, and Vesper "
        "will not look at it.",
        present=list(table.state.characters),
        lead=_id(table, "Wren"),
    )


def _wren_corners_odile(table: Table[State]) -> None:
    """Already played, on set dice, so that the story has a result in it."""
    intent = "to send her packing"
    _act(table, "Wren", "start_roll", stat="strong", against=_id(table, "Odile"), intent=intent)
    dice, table.dice = table.dice, GivenFaces([9, 4, 3, 4, 2, 1])
    while window := next(iter(table.state.windows()), None):
        table.play(table.gm, "close", window=window.id)
    table.dice = dice


def _marisol_presses_vesper(table: Table[State]) -> None:
    pressing = {"against": _id(table, "Vesper"), "intent": "the truth about Tuesday"}
    _act(table, "Marisol", "start_roll", stat="smooth", aspects=["skills"], **pressing)
    (roll,) = table.state.rolls.values()
    _act(table, "Vesper", "pick_pool", roll=roll.id, stat="spirit", aspects=["veil"])
    _act(table, "Vesper", "pass", window=roll.stage.id)

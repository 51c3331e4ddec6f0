"""The demo table: three Bottoms, one Doll, and a bad night at the diner."""

from tableside.engine import Table
from tableside.games.sapphics.state import State

_WORLD = {
    "tone": "Dramedy",
    "setting": "Forest",
    "settlement": "Tourist town",
    "disruption": "A seeker of veil beings",
}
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


def set_demo(table: Table[State]) -> None:
    top = table.gm

    def named(name: str) -> str:
        return next(each.id for each in table.state.characters.values() if each.name == name)

    seats = {name: table.add_seat(name) for name in _FEELINGS}
    for name, seat in seats.items():
        table.play(seat, "take_ready_made", name=name)
    for key, answer in _WORLD.items():
        table.play(top, "pick_world", table=key, answer=answer)
    for seat, place in zip(
        seats.values(), ("The diner", "The old mill", "The radio tower"), strict=True
    ):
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
    table.play(
        top, "add_scenery", kind="extra", scene="", name="Birdie", description="Sleepy waitress"
    )
    table.play(top, "add_scenery", kind="obstacle", scene="", name="Odile's locked case", needed=3)
    table.play(top, "finish_setup")
    for name, feelings in _FEELINGS.items():
        dice = {named(other): die for other, (die, _) in feelings.items()}
        statements = {named(other): statement for other, (_, statement) in feelings.items()}
        table.play(
            seats[name], "set_relationships", who=named(name), dice=dice, statements=statements
        )
    table.play(
        top,
        "set_doll_relationships",
        who=named("Odile"),
        important=named("Vesper"),
        mild=[named("Marisol")],
        statements={named("Vesper"): "The one that got away", named("Marisol"): "Useful"},
    )
    table.play(top, "correct", subject=named("Marisol"), values={"drive": 2, "stress.alone": 8})
    table.play(top, "correct", subject=named("Wren"), values={"drive": 3, "stress.anxious": 10})
    table.play(
        top,
        "start_scene",
        title="The diner, after closing",
        place="The diner",
        opening="The neon sign stutters. Odile has left her case on the counter, and Vesper "
        "will not look at it.",
        present=list(table.state.characters),
        lead=named("Marisol"),
    )
    table.play(
        seats["Marisol"],
        "start_roll",
        who=named("Marisol"),
        stat="smooth",
        aspects=["skills"],
        against=named("Vesper"),
        intent="the truth about Tuesday",
    )
    roll = next(iter(table.state.rolls.values()))
    vesper = named("Vesper")
    table.play(
        seats["Vesper"], "pick_pool", roll=roll.id, who=vesper, stat="spirit", aspects=["veil"]
    )
    table.play(seats["Vesper"], "pass", window=roll.stage.id, who=vesper)

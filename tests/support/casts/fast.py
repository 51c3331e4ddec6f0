"""Three legends, a stolen book, and trouble on the docks."""

from tableside.games.fast.model.measures import CLOSE
from tableside.games.fast.model.state import State
from tableside.plugin import Table

_HEROES = {
    "Robin": ("Robin Hood", ("lockpicks",)),
    "Mulan": ("Hua Mulan", ("heavy-armor", "grenade", "medkit")),
    "Morgan": ("Morgan le Fey", ()),
}


def seat_cast(table: Table[State]) -> None:
    gm = table.gm

    def named(name: str) -> str:
        return next(each.id for each in table.state.characters.values() if each.name == name)

    table.play(gm, "set_house_rule", rule="story-tokens", on=True)
    for player, (hero, gear) in _HEROES.items():
        seat = table.add_seat(player)
        table.play(seat, "add", entry=hero, hidden=False)
        for key in gear:
            table.play(seat, "equip", gear=key)
    robin = named("Robin Hood")
    table.play(gm, "correct", subject=robin, values={"tokens": 1})
    for entry in ("Goon Squad", "Young Vampire", "Motorcycle", "Truck"):
        table.play(gm, "add", entry=entry, hidden=False)
    table.play(gm, "add", entry="Vampire Lord", hidden=True)
    table.play(gm, "board", who=named("Motorcycle"), driver=named("Hua Mulan"), riders=[robin])
    table.play(gm, "board", who=named("Truck"), driver=named("Young Vampire"))
    table.play(gm, "start_project", name="Break the seal on the crate", goal=20, most_tries=5)
    fighters = [each.id for each in table.state.cast if not each.is_craft]
    table.play(
        gm,
        "start_scene",
        title="Pier 9, in thick fog",
        place="Pier 9",
        opening="Three legends, a long way from their own centuries. Merlin’s last book is in "
        "that crate, and the truck’s engine is already running.",
        present=[each.id for each in table.state.cast],
    )
    table.play(gm, "start_fight", whos=fighters, band=CLOSE)
    if not table.state.has_turn(robin):
        table.play(gm, "give_turn", who=robin)

"""A game's demo table is its first adventure, with three heroes in the first scene."""

from typing import Any

from tableside.adventures.casting import Casting
from tableside.engine import Game, Table
from tableside.files.adventures.library import installed_adventures

HEROES = 3


def demo_adventure(game: Game[Any]) -> str:
    """Its key. A game that sets a demo of its own has none."""
    installed = {} if game.has_demo else installed_adventures()
    return next((key for key, it in installed.items() if it.game is game and it.outline.heroes), "")


def seat_heroes(casting: Casting) -> None:
    for hero in casting.outline.heroes[:HEROES]:
        casting.take_hero(casting.table.add_seat(hero.name), hero.name)


def set_demo(table: Table[Any]) -> None:
    """At a table in memory, which has no journal, maps or clocks."""
    if not (key := demo_adventure(table.game)):
        table.game.demo(table)
        return
    outline = installed_adventures()[key].outline
    casting = Casting(table, outline, table.new_key())
    casting.set_up()
    seat_heroes(casting)
    for number in range(len(outline.cast)):
        casting.draft(number, HEROES)
    first, *_ = [casting.draft_scene(scene) for scene in outline.scenes]
    table.play(table.gm, "reveal_scene", scene=first, alongside=False)
    casting.tie()
    start = outline.scenes[0].start
    for move in start.moves if start else ():
        for payload in casting.payloads(casting.by_name(move, scene=first)):
            table.submit(table.gm, payload)

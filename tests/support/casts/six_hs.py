"""Three friends, a caretaker, and something humming under the pool."""

from tableside.games.six_hs.model.state import State
from tableside.plugin import Table
from tableside.plugin.dice import GivenFaces

_PARTY = ("Dot", "Rafa", "Minnow")
_TOKENS = (("party", "blessings"), ("Rafa", "level_ups"), *[("Dot", "inspirations")] * 2)


def seat_cast(table: Table[State]) -> None:
    dm, seats = table.gm, {name: table.add_seat(name) for name in _PARTY}
    for name, seat in seats.items():
        table.play(seat, "take_ready_made", name=name)
    table.play(dm, "add_npc", name="Mr. Pell", concept="The caretaker, and all his keys")
    table.play(dm, "add_npc", name="The Lodger", concept="It lives in the drain", hidden=True)
    ids = {each.name: each.id for each in table.state.characters.values()}
    for name, token in _TOKENS:
        table.play(dm, "grant", who=ids.get(name, name), token=token)
    table.play(
        dm,
        "start_scene",
        title="The town pool, drained for winter",
        opening="Something under the deep end is humming. A hatch with six dials is set in the "
        "tiles, and a torch is coming along the fence.",
        present=list(ids.values()),
    )

    # Played on set dice, so that the story has a result in it.
    dice, table.dice = table.dice, GivenFaces([1, 7])
    climb = {"stat": "hand", "intent": "over the fence", "difficulty": "Easy"}
    table.play(dm, "call_check", rollers=[ids["Rafa"]], **climb)
    while window := next(iter(table.state.windows()), None):
        table.play(dm, "close", window=window.id)
    table.dice = dice
    dials = {"stat": "head", "intent": "the six dials", "difficulty": "Hard"}
    table.play(dm, "call_check", rollers=[ids["Dot"]], **dials)

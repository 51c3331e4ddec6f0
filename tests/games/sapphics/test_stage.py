"""What Sapphics says about the stage."""

from tableside.games.sapphics.game import GAME
from tableside.plugin import Status


def status(table, name):
    return GAME.on_stage.status(table.state, table.id(name))


def aimed(table, name, at):
    seat = table.seat(name)
    offers = table.table.offers(seat)
    return GAME.on_stage.aimed(table.table.view(seat), offers, table.id(at), seat.characters)


def test_a_face_says_how_they_are_doing(table):
    assert status(table, "Marisol") == Status("", 1)
    table.correct("Marisol", stress__alone=8)
    assert status(table, "Marisol") == Status("Alone", 0.6)
    table.overwhelm_marisol()
    assert status(table, "Marisol") == Status("Overwhelmed", 0, fallen=True)
    table.top("add_progress", who=table.id("The door"), needed=4)
    assert status(table, "The door") == Status("4 to go", 1)


def test_a_tap_on_a_face_offers_each_stat_with_the_odds_that_the_roll_then_has(table):
    offer = aimed(table, "Marisol", "Vesper")[0]
    assert "against" not in [ask.name for ask in offer.asks]
    shown = {option.value: option.hint for option in offer.asks[-1].options}
    table.table.submit(table.seat("Marisol"), offer.payload | {"stat": "smooth"})
    picking = {"move": "pick_pool", "roll": table.roll.id, "who": table.id("Vesper")}
    theirs = table.table.offers(table.seat("Vesper")).odds(picking)["Effect"]
    assert shown["smooth"] == f"Effect {float(1 - theirs):.0%}"
    assert table.pool("Marisol")[:2] == [10, 8]


def test_a_race_is_drawn_as_a_lane_for_each_track(table):
    door, wren = table.id("The door"), table.id("Wren")
    table.top("start_race", scene=table.scene().id, who=door, rival=wren, aim="Escape", needed=2)
    (race,) = GAME.on_stage.procedures(table.state, [])
    lanes = [(it.label, list(map(table.state.name, it.whos)), it.progress) for it in race.lanes]
    assert lanes == [
        ("Everyone else", ["Marisol", "Vesper", "Odile"], (0, 2)),
        ("Escape", ["Wren"], (0, 2)),
    ]


def test_the_prize_of_a_finished_race_is_decided_and_not_beaten(table):
    door, wren = table.id("The door"), table.id("Wren")
    table.top("start_race", scene=table.scene().id, who=door, rival=wren, needed=2)
    for _ in range(2):
        table.contest("Wren", "The door", faces=([4], [3, 3]))
    assert status(table, "The door").word == "Decided"


def test_a_tap_on_a_face_warns_of_a_stat_that_could_overwhelm_and_names_the_unpicked_dice(table):
    table.correct("Marisol", stress__alone=10, stress__angry=8)
    how = aimed(table, "Marisol", "Odile")[0].asks[-1]
    shown = {option.value: option.hint for option in how.options}
    assert shown["smooth"].endswith("They roll your Alone d10, two from Overwhelmed")
    assert shown["strong"].endswith("They roll your Angry d8")
    assert how.hint.startswith("You also roll your relationship die and any stress they lend.")
    assert "relationship" not in aimed(table, "Marisol", "The door")[0].asks[-1].hint

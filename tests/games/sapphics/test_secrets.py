"""The Top's drafts are never named to a player."""

import pytest

from tests.games.sapphics.support import DOLL


def everything_shown(table, name):
    seat = table.seat(name)
    offers = table.table.offers(seat)
    forms = [offers.preview(offer.payload).offer for offer in offers]
    return f"{table.table.view(seat).model_dump_json()} {forms} {table.table.story(seat)}"


@pytest.fixture
def prepared(table):
    """A hidden Doll, Extra and Obstacle, tied to the open scene and its cast in every way."""
    table.add_doll("Zadie", hidden=True)
    table.add_scenery("extra", "Zeke", hidden=True)
    table.add_scenery("obstacle", "Zeppelin", hidden=True)
    drafts = [table.id(name) for name in ("Zadie", "Zeke", "Zeppelin")]
    wren = table.id("Wren")
    for doll, other in (("Odile", "Zadie"), ("Zadie", "Odile")):
        statements = {table.id(other): "Zealous", wren: "Useful"}
        fields = {"important": table.id(other), "mild": [wren], "statements": statements}
        table.act(doll, "set_doll_relationships", **fields)
    table.top("set_present", scene=table.scene().id, present=table.scene().present + drafts)
    table.act("Zeppelin", "add_progress", aim="Zoom")
    table.act("Zeke", "promote", **DOLL)
    table.correct("Zadie", stress__angry=8)
    table.open_scene("Zenith", "Zadie", hidden=True)
    table.top("roll_npc", [8, 8, 8, 8])
    return [*drafts, "Zadie", "Zeke", "Zeppelin", "Zealous", "Zoom", "Zenith", "Outdoorsy"]


def test_no_view_offer_or_story_line_of_a_player_s_names_a_draft(table, prepared):
    table.give_drive(Marisol=6, Top=5)
    table.face_off("Marisol", "Odile")
    shown = everything_shown(table, "Marisol")
    assert "Odile" in shown
    assert [secret for secret in prepared if secret in shown] == []


def test_not_even_the_top_can_drag_a_draft_into_a_public_move(table, prepared):
    table.give_drive(Top=5)
    with table.refused("not on offer"):
        table.start("Odile", "Zadie")
    with table.refused("not on offer"):
        table.start("Odile", "Wren", toward=table.id("Zadie"))
    with table.refused("not on offer"):
        table.reevaluate("Odile", "Zadie")
    with table.refused("not in play"):
        table.start("Zadie", "Wren")


def test_a_player_who_guesses_a_draft_s_id_is_told_what_any_wrong_id_is(table, prepared):
    for who in (table.id("Zadie"), "nobody"):
        with table.refused("^There is no such character at this table.$"):
            table.play(table.seat("Wren"), "support", friend=who)


def test_revealing_a_doll_shows_the_feelings_about_her_and_discarding_her_drops_them(
    table, prepared
):
    table.open_sheets()
    revealed = table.act("Zadie", "reveal")
    assert "Zealous" in everything_shown(table, "Marisol")
    table.table.undo.rewind(table.gm, revealed.number - 1)
    table.act("Zadie", "discard")
    assert list(table["Odile"].relationships) == [table.id("Wren")]

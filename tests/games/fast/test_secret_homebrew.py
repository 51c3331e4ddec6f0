"""What the GM writes for a hidden monster stays with the GM."""

import pytest

from tableside.files import character_file, read_character, write_character
from tests.games.fast.support import Fast


def known_to(table, name):
    seat = table.seat(name)
    offers = " ".join(offer.label for offer in table.table.offers(seat))
    return table.state.seen_by(seat).model_dump_json() + table.story(seat) + offers


@pytest.fixture
def lurker(table):
    table.hero("Ana")
    entries = [
        table.gm_does("add", entry="Young Vampire", hidden=True),
        table.gm_does("invent_gear", name="Soul hook", reach=1),
        table.gm_does("invent_power", name="Soul fog"),
    ]
    who, (gear,), powers = table.id("Young Vampire"), table.state.own_gear, table.state.own_powers
    entries += [
        table.gm_does("take_gear", who=who, gear=gear),
        table.gm_does("correct", subject=who, values={"powers": list(powers)}),
        table.gm_does("keep_entry", who=who),
    ]
    assert all(entry.secret for entry in entries)
    return who


def test_homebrew_comes_out_with_the_sheet_that_has_it(table, lurker):
    assert "Soul" not in known_to(table, "Ana")
    table.gm_does("reveal", who=lurker)
    assert "Soul" not in known_to(table, "Ana")
    table.gm_does("open_sheet", who=lurker, on=True)
    assert "Soul hook" in known_to(table, "Ana") and "Soul fog" in known_to(table, "Ana")


def test_the_gm_can_show_homebrew(table, lurker):
    (gear,) = table.state.own_gear
    table.gm_does("show_homebrew", entry=gear)
    table.act("Ana", "equip", gear=gear)
    assert "Soul fog" not in known_to(table, "Ana")


def test_a_hidden_monster_from_a_file_brings_its_homebrew_in_secret(table, lurker):
    new = Fast()
    new.hero("Bo")
    read_character(write_character(character_file(table.table, lurker))).join(new.table)
    assert "Soul hook" in new.story() and "Soul" not in known_to(new, "Bo")


def test_secret_homebrew_survives_an_overrule(table):
    table.hero("Ana")
    roll = table.task("Ana", "body", [6, 6, 1], against="easy")
    table.gm_does("invent_power", name="Soul fog")
    (offer,) = table.table.undo.overrulings(table.gm, roll.number)
    table.table.undo.overrule(table.gm, roll.number, {**offer.payload, "winners": {"0": -1}})
    assert [it.name for it in table.state.own_powers.values()] == ["Soul fog"]
    assert "Soul" not in known_to(table, "Ana")

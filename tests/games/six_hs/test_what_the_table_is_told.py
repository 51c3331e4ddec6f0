"""Secret homebrew, real dice, forecasts, and Abilities that only the DM can give an effect."""

import pytest

from tableside.files import character_file, read_character, write_character
from tableside.games.six_hs.bots.encounters import Chase
from tableside.games.six_hs.model.abilities import BOOK
from tests.games.six_hs.support import STATS, SixHs


def known_to_ana(table):
    view = table.table.game.view(table.state, table.seat("Ana"))
    return view.model_dump_json() + table.story(table.seat("Ana"))


def draft_a_lich(table):
    entries = [
        table.dm("add_npc", name="Lich", stats=STATS, hidden=True),
        table.dm("add_homebrew", fantastic=False, name="Soul Jar", text="Keeps it.", cost=0),
    ]
    (key,) = table.state.written
    return [
        *entries,
        table.dm("set_abilities", "Lich", abilities=[key]),
        table.dm("write_item", "Lich", key="", name="Crown"),
        table.dm("write_status", "Lich", key="", text="Cold"),
        table.dm("set_uncool", "Lich", on=True),
        table.dm("correct", subject="table", values={f"written.{key}.text": "Hides it."}),
    ]


def test_homebrew_for_a_hidden_npc_is_secret_until_its_sheet_is_opened(table):
    before = known_to_ana(table)
    assert all(entry.secret for entry in draft_a_lich(table))
    assert known_to_ana(table) == before
    table.dm("reveal", "Lich")
    assert "Hides it." not in known_to_ana(table)
    table.dm("open_sheet", "Lich", on=True)
    table.give("Lich")
    assert "Hides it." in known_to_ana(table)


def test_secret_homebrew_survives_a_take_back_and_can_be_shown(table):
    table.act("Ana", "write_item", key="", name="Kite")
    draft_a_lich(table)
    table.table.undo.take_back(table.seat("Ana"))
    (key,) = table["Lich"].abilities
    table.dm("show_homebrew", ability=key)
    assert "Soul Jar" in known_to_ana(table)
    assert "Lich" not in known_to_ana(table)


def test_the_ability_of_a_hidden_npc_from_a_file_is_secret_too(table):
    draft_a_lich(old := SixHs.in_a_scene())
    before = known_to_ana(table)
    read_character(write_character(character_file(old.table, old.id("Lich")))).join(table.table)
    assert table.state.abilities_of(table["Lich"])[0].name == "Soul Jar"
    table.dm("discard", "Lich")
    assert known_to_ana(table) == before


def test_the_line_for_help_is_marked_only_if_its_own_die_was_real(table):
    for name in ("Bo", "Cy", "Ogre"):
        table.give(name, blessings=1)
    table.start("Ana", "head", 20, [2])
    move = {"move": "help", "roll": table.roll.id, "to": table.id("Ana"), "way": "blessing"}
    table.table.submit(table.seat("Bo"), move | {"who": table.id("Bo")}, faces=[3])
    table.help("Cy", "Ana", [2])
    table.finish()
    lines = [line for line in table.table.story(table.gm) if line.dice]
    assert [[die.by_hand for die in line.dice[0]] for line in lines] == [
        [True],
        [False],
        [False, True, False],
    ]
    assert [line.by_hand for line in lines] == [True, False, True]


def test_a_forecast_preselects_the_badly_wounded_only_if_nobody_else_is_left(table):
    table.correct("Cy", dead=True)
    for name in ("Bo", "Ogre"):
        table.dm("write_wound", name, key="", severity=1)
    party, foes, *_ = Chase(party=table.ids("Ana")).offer(table.state, table.gm).asks
    assert (party.preselected, foes.preselected) == (table.ids("Ana"), table.ids("Ogre"))


@pytest.mark.parametrize("ability", [key for key, it in BOOK.items() if it.used_freely] + [""])
def test_an_ability_used_from_the_sheet_pays_out_or_is_left_to_the_dm(table, ability):
    table.dm("add_homebrew", fantastic=False, name="Whistle", text="A dog comes.")
    ability = ability or next(iter(table.state.written))
    table.give("Ana", ability, blessings=2, uncool=True)
    (line,) = table.act("Ana", "use_ability", ability=ability).lines
    assert table["Ana"].inspirations or "DM narrates" in line.text or "DM owes" in line.text

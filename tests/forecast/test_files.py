"""Encounter files, and the command that reads them."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from tableside import registry
from tableside.cli.app import app
from tableside.engine import Refused
from tableside.files import character_file, table_file, write_character, write_table
from tableside.forecast.encounter_file import read_encounter
from tableside.forecast.plans import stage
from tests.forecast.support import BRAWL, EXAMPLES, example, plan, report
from tests.support.casts import cast_table


def cast(plan):
    staged = stage(plan)
    state = staged.game.load(staged.snapshot)
    return [
        [state.character(who) for who in side]
        for side in (staged.encounter.party, staged.encounter.foes)
    ]


@pytest.mark.parametrize("key", registry.installed())
def test_every_game_has_an_example(key):
    assert example(key).game == key


def test_names_are_read_in_any_case_and_other_lines_correct_the_sheet():
    (hero,), foes = cast(
        plan("""
        game = "FAST"
        house_rules = ["story-tokens"]
        party = [{ name = "robin  hood", hit_points = 5, abilities.combat = 7, gear = "pistol" }]
        foes = [
          { name = "Goon Squad", count = 2 },
          { new = "quick-stats", name = "Ogre", level = 4 },
        ]
        """)
    )
    assert (hero.hit_points, hero.abilities["combat"], hero.items[-1].gear) == (5, 7, "pistol")
    assert [(it.name, it.hit_points) for it in foes] == [
        ("Goon Squad", 25),
        ("Goon Squad 2", 25),
        ("Ogre", 25),
    ]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            "Convict",
            "Frost Gaint",
            "foes: There is no character called “Frost Gaint”. Did you mean “Frost Giant”?",
        ),
        ("Criminal", "Mulan", "Did you mean “Hua Mulan”?"),
        ('"fast"', '"fats"', "game: There is no game called “fats”. Did you mean “fast”?"),
        ('game = "fast"', "", "game: The file must name one of fast,"),
        ("band", "bnad", "“bnad”. Did you mean “band”?"),
        (
            "Adjacent",
            "Ajacent",
            "band: There is no choice called “Ajacent”. Did you mean “Adjacent”?",
        ),
        ('"Criminal"', '{ name = "Criminal", gear = "Pistle" }', "Did you mean “Pistol”?"),
        ('"Criminal"', '{ name = "Criminal", hitpoints = 3 }', "Did you mean “hit_points”?"),
        ('"Criminal"', '{ name = "Criminal", hit_points = "x" }', "must be a whole number"),
        ('"Criminal"', '{ name = "Criminal", count = 99 }', "from 1 to 12"),
        ('"Criminal"', "7", 'party: Give each as "Name"'),
        ('["Criminal"]', "[]", "party: The party: choose at least 1."),
        ('["Convict"]', "[]", "Pick someone for the party to fight."),
        ('"Criminal"', "“Criminal”", "Use straight quotes."),
        ("party =", "party", "line 3"),
        ("party =", "party\xa0=", "non-breaking spaces"),
        (BRAWL, "", "The file is empty."),
    ],
)
def test_a_mistake_is_named_with_its_place_and_the_nearest_match(old, new, told):
    with pytest.raises(Refused) as refusal:
        plan(BRAWL.replace(old, new))
    assert told in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    assert read_encounter(BRAWL.replace("\n", "\r\n").encode(encoding), None) == plan(BRAWL)


def test_characters_come_from_an_exported_table_or_their_own_file():
    table = cast_table("fast", seed=1)
    robin = next(iter(table.state.characters))
    table.play(table.gm, "correct", subject=robin, values={"hit_points": 4})
    files = {
        "pier": write_table(table_file(table, "Pier 9", [])),
        "robin": write_character(character_file(table, robin)),
    }
    for text in (
        'table = "pier.json"\nparty = ["Robin Hood"]\nfoes = ["Vampire Lord"]',
        'game = "fast"\nparty = ["robin.json"]\nfoes = ["Vampire Lord"]',
    ):
        (hero,), (foe,) = cast(plan(text, **files))
        assert (hero.hit_points, len(hero.items), foe.name) == (4, 4, "Vampire Lord")
    assert len(cast(plan('table = "pier.json"', **files))[0]) == 3  # the fight under way
    with pytest.raises(Refused, match="a character of FAST, not of SCRIPT"):
        plan('game = "script"\nparty = ["robin.json"]', **files)


def test_the_command_gives_one_answer_for_a_seed_in_any_number_of_processes():
    command = [sys.executable, "-m", "tableside", "forecast", EXAMPLES / "sapphics.toml"]
    options = ["--runs", "12", "--seed", "4", "--json"]
    env = os.environ | {"PYTHONHASHSEED": "random"}
    printed = subprocess.run([*command, *options], capture_output=True, check=True, env=env).stdout
    assert list(json.loads(printed))[:3] == ["win", "interval", "runs"]
    assert json.loads(printed) == report(example("sapphics"), 12, seed=4).model_dump(mode="json")


def test_the_command_reports_in_words_and_fails_in_one_line(tmp_path):
    (path := tmp_path / "brawl.toml").write_text(BRAWL)
    printed = CliRunner().invoke(app, ["forecast", str(path), "--runs", "1"]).output
    assert printed.startswith("The party wins") and "Hit points lost" in printed
    path.write_text('table = "gone.json"')
    failed = CliRunner().invoke(app, ["forecast", str(path)])
    assert failed.exit_code == 2
    assert f"table: Cannot read {tmp_path / 'gone.json'}" in failed.output

"""Limits, users' text, and states saved by other versions."""

import json

import pytest

from tableside import Refused, engine
from tableside.engine import Entry, Snapshot
from tableside.engine.journal import MemoryJournal


def test_a_name_has_at_most_200_characters_and_other_text_20_000(table):
    table.open_scene("x" * 200, opening="y" * 20_000)
    with table.refused("201 characters; the limit is 200"):
        table.open_scene("x" * 201)
    with table.refused("20,001 characters; the limit is 20,000"):
        table.open_scene("Long", opening="y" * 20_001)


def test_text_keeps_its_emoji_and_line_breaks_and_loses_control_characters(table):
    table.open_scene("  Two\n lines\x1b ", opening="🦇\r\n\n  <b>\x00\ud800")
    reloaded = table.table.game.load(table.table.snapshot(table.table.head))
    assert [(each.title, each.opening) for each in reloaded.open_scenes] == [
        ("Two lines", "🦇\n\n  <b>")
    ]


def test_a_table_has_at_most_30_seats(table):
    while len(table.table.seats) < 30:
        table.table.add_seat(f"Seat {len(table.table.seats)}")
    with table.refused("at most 30 seats"):
        table.table.add_seat("One more")


def test_a_table_has_at_most_500_characters_counting_drafts(table):
    while (count := len(table.state.characters)) < 499:
        table.state.add(table["Birdie"].model_copy(update={"id": f"extra{count}"}))
    table.add_doll("The last", hidden=True)
    with table.refused("at most 500"):
        table.add_doll("One more")
    with table.refused("at most 500"):
        table.build("One more")


def test_a_table_has_at_most_100_scenes_open_or_drafted(table):
    for _ in range(99):
        table.open_scene("Draft", hidden=True)
    with table.refused("at most 100 scenes"):
        table.open_scene("One more", hidden=True)


def rename_the_top_s_drive(saved):
    saved["top_drive"] = saved.pop("pot")


def double_it(saved):
    saved["top_drive"] *= 2


@pytest.fixture
def version_3(table):
    class Later(type(table.table.game)):
        migrations = (rename_the_top_s_drive, double_it)

    return Later()


@pytest.mark.parametrize(
    ("version", "saved", "drive"),
    [(1, {"pot": 2}, 4), (2, {"top_drive": 2}, 4), (3, {"top_drive": 2}, 2)],
)
def test_a_saved_state_goes_through_just_the_migrations_that_it_missed(
    version_3, version, saved, drive
):
    state = version_3.load(Snapshot(version, json.dumps(saved).encode()))
    assert (state.top_drive, version_3.save(state).version) == (drive, 3)


def test_a_rewind_to_an_old_version_s_state_migrates_it_too(version_3):
    journal = MemoryJournal()
    journal.append(Entry(number=0, seat="", key="", summary=""), Snapshot(1, b'{"pot": 2}'), None)
    table = engine.Table(version_3, journal=journal)
    gm = table.add_seat("Top", "gm")
    table.play(gm, "correct", subject="table", values={"top_drive": 9})
    table.undo.rewind(gm, 0)
    assert table.state.top_drive == 4


def test_a_state_from_a_newer_version_is_refused(version_3):
    with pytest.raises(Refused, match="newer Tableside"):
        version_3.load(Snapshot(4, b"{}"))

"""Reading the rows of a random table, as people paste them."""

import pytest

from tableside.engine import Refused
from tableside.files.random_tables import read_rows


def refusal(text):
    with pytest.raises(Refused) as refused:
        read_rows(text)
    return str(refused.value)


def test_an_overlap_a_gap_and_a_number_that_cannot_be_rolled_are_all_named():
    faults = "Rows overlap at 2. No row has 5. A d6 cannot roll 7."
    assert refusal("d6\n1-2 a\n2-4 b\n6-7 c") == faults


def test_a_plain_list_may_count_things():
    rows = ["A boot", "2 silver spoons", "3 angry crabs", "A sealed bottle"]
    assert [row.text for row in read_rows("\n".join(rows)).rows] == rows


def test_seventeen_plain_rows_use_a_d17():
    table = read_rows("\n".join(f"Row {letter}" for letter in "abcdefghijklmnopq"))
    assert (str(table.die), table.find(17)) == ("d17", "Row q")


@pytest.mark.parametrize(
    ("text", "die", "total"),
    [
        ("01-05 a\n06-95 b\n96–00 it", "d100", 100),
        ("01-05 it\n06-00 b", "d100", 5),
        ("-4 - -2 it\n-1 - 1 b\n2 - 4 c", "d9-5", -3),
        ("4dF\n−4 to −2: it\n-1–+4 b", "4dF", -3),
        ("2-6 a\n7-9 b\n10-12 it", "2d6", 11),
        ("2d6+1 Mood\n6 or less a\n7-9 b\n10+ it", "2d6+1", 13),
        ("d10\n1-8 a\n9-0 it", "d10", 10),
        ("11-36 a\n41-66 it", "d66", 41),
        ("1. a\n1. b\n1. it", "d3", 3),
        ("d3 Loot\n3 coins\nA rope\nit", "d3", 3),
        ("2d6 wolves\nit", "d2", 2),
    ],
)
def test_odd_ranges_are_found(text, die, total):
    table = read_rows(text)
    assert (str(table.die), table.find(total)) == (die, "it")


@pytest.mark.parametrize(
    "text",
    [
        "1-2 Rain, cold\n3 Fog\n4 Sun",
        "\ufeffWeather\r\n\r\n1–2. Rain, cold\r\n3) Fog\r\n4: Sun\r\n",
        "- 1 - 2 - Rain, cold\n- 3 - Fog\n- 4 - Sun",
        "## Weather\n\n| D4 | Sky |\n|:-:|---|\n| **1-2** | Rain, cold |\n| 3 | Fog |\n| 4 | Sun |",
        "d4 | Sky\n--- | ---\n1-2 | Rain, cold\n4 | Sun\n3 | Fog",
        "Weather\t\t\n\t\t\nRoll\tSky\t\n1-2\tRain,\xa0cold\t\n3\tFog\t\n4\tSun\t\n",
        'd4,Sky\n1-2,"Rain, cold"\n3,Fog\n,\n4,Sun',
        '"Roll";"Sky"\n"1-2";"Rain,\ncold"\n"3";"Fog"\n"4";"Sun"',
        '```csv\nSky,d4\n"Rain, cold",1-2\nFog,3\nSun,4\n```',
        "From\tTo\tSky\n1\t2\tRain, cold\n3\t3\tFog\n4\t4\tSun",
        "d4\tSky\td4\tSky\n1-2\tRain, cold\t4\tSun\n3\tFog\t\t",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    table = read_rows(text)
    assert (str(table.die), table.rows) == (
        "d4",
        [(1, 2, "Rain, cold"), (3, 3, "Fog"), (4, 4, "Sun")],
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2-Jan\tRain\n3\tFog\n4\tSun", "“2-Jan” is a date"),
        ("1 Rain\n2 Fog\nSun\n4 Hail", "“Sun” has no number"),
        ("d6\nRain\nFog", "6 results, but there are 2 rows"),
        ("3 wolves\n5 rats", "rows start at 3"),
        ("1 a\n4-2 b", "runs backwards"),
        ("d0\n1 a", "cannot use d0"),
        (" \n", "needs a row"),
        ("a\n" * 1001, "at most 1,000 rows"),
    ],
)
def test_a_table_that_is_unclear_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)

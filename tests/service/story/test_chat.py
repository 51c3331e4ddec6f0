"""Chat, dice commands, the story's pages, notes and safety."""

import logging
import sqlite3
from contextlib import closing

import pytest

from tableside.engine import Line
from tableside.service.tables.live import STORY_PAGE

LONG = "\n  🦋 Line one,\n\n\tline two 👩‍❤️‍👩 <b>&amp;\n".ljust(50, "é") * 100


def test_a_whisper_reaches_its_two_seats_and_not_even_the_gm(top, marisol, wren):
    marisol.do("POST", "/chat", text="by the menu", to=wren.id)
    marisol.do("POST", "/chat", text="/w wren by the command")
    assert wren.story()[-2:] == marisol.story()[-2:] == ["by the menu", "by the command"]
    assert "by the" not in str(top.story())


def test_a_resent_message_is_said_once(marisol):
    for _ in range(2):
        marisol.do("POST", "/chat", text="Hello", key="k")
    assert marisol.story().count("Hello") == 1


@pytest.mark.parametrize(
    ("text", "faces", "total", "fates"),
    [
        ("4d6kh3 # strength", [1, 5, 3, 6], "# strength: 14", ["dropped", "", "", ""]),
        ("2d6r1", [1, 4, 2], ": 6", ["rerolled", "", ""]),
        ("2d6bump", [1, 4, 2, 5], ": 12", ["bumped", "", "", ""]),
        ("d6!", [6, 2], ": 8", ["exploded", ""]),
        ("3d6>=5", [5, 1, 6], ": 2", ["counts", "", "counts"]),
    ],
)
def test_a_roll_in_chat_shows_what_became_of_each_die(marisol, text, faces, total, fates):
    marisol.next_faces(*faces)
    marisol.do("POST", "/chat", text=f"/roll {text}")
    line = marisol.get("/story")[-1]
    assert line["text"].splitlines()[0].endswith(total)
    assert [die["label"] for die in line["dice"][0]] == fates


def test_chat_takes_real_dice_unless_they_are_off(top, marisol):
    marisol.do("POST", "/chat", text="/r 2d6 --faces 3,4")
    line = marisol.get("/story")[-1]
    assert (line["text"], line["by_hand"]) == ("rolls 2d6: 7", True)
    top.move("set_house_rule", rule="no-real-dice", on=True)
    assert "off" in marisol.refused("POST", "/chat", text="/r 2d6 --faces 3,4")


def test_chat_gives_odds_in_the_games_shorthand_and_in_plain_dice(marisol):
    marisol.do("POST", "/chat", text="/odds d4 v d4")
    marisol.do("POST", "/chat", text="/odds 4d6kh3")
    assert marisol.story()[-2].startswith(
        "asks the odds of d4 v d4: effect 62.5%, resounding 0%, effort 37.5%\nRead as"
    )
    assert "12.24 on average" in marisol.story()[-1]


def test_large_odds_are_worked_out_in_another_process(served, marisol):
    marisol.do("POST", "/chat", text="/odds 200d100")
    assert "10,100.00 on average" in marisol.story()[-1]
    assert served.site.odds._pool is not None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/roll 1d6/0", "zero"),
        ("/odds 5000d1000000", "limit"),
        ("/roll d6 --seed 4", "no meaning"),
        ("/odds d6 --faces 4", "no option"),
        ("/dance", "The commands are"),
        ("/w Nobody hello", "Here: Top, Marisol, Vesper"),
        ("x" * 20_001, "the limit is 20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_message_is_refused_with_its_cause(marisol, text, cause):
    before = marisol.story()
    assert cause in marisol.refused("POST", "/chat", text=text)
    assert marisol.story() == before


@pytest.fixture
def received(served, seats):
    """From one saved table each time: every byte that Marisol gets, then any new rows."""
    cookies, marisol = seats["Marisol"].browser().cookies, seats["Marisol"]
    served.close()
    saved, before = served.path.read_bytes(), dump(served.path)

    def after(act):
        served.close()
        served.path.write_bytes(saved)
        served.restart()
        browser = served.browser()
        browser.cookies = cookies
        with marisol.socket(browser, after=marisol.get("/story")[-1]["id"]) as socket:
            socket.receive_text()
            act(seats)
            got = [socket.receive_text()]
        got += [browser.get(f"/t/{marisol.table}").text]
        got += [marisol.ask("GET", path).text for path in ("/story", "/view", "/offers", "/safety")]
        rows = [row for row in dump(served.path) if row not in before]
        return [*got, *(row.replace(marisol.table, "TABLE") for row in rows)]

    return after


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def test_a_hidden_2d6_and_a_hidden_9d6_look_the_same_in_every_byte(received):
    def hidden(dice):
        def act(seats):
            seats["gm"].do("POST", "/chat", text=f"/roll {dice}", to=seats["gm"].id, key="k")
            assert dice in seats["gm"].story()[-1]

        return received(act)[:6]

    small = hidden("2d6")
    assert "rolls in secret" in small[0]
    assert small == hidden("9d6")


def test_the_gms_hidden_prep_leaves_no_trace_in_what_a_player_receives(received):
    def prep(count):
        def act(seats):
            top = seats["gm"]
            for _ in range(count):
                top.move("add_scenery", kind="extra", scene="", name="Spy", hidden=True)
                top.move("start_scene", title="Ambush", hidden=True)
                top.do("POST", "/notes", audience="gm", text="The butler")
            top.do("POST", "/moves", move="add_place", fields={"name": "The pier"}, key="k")

        return received(act)[:6]

    assert prep(0) == prep(3)


@pytest.mark.rule("sap.safety")
@pytest.mark.parametrize("signal", ["x-card", "pause", "rewind", "fast-forward"])
def test_the_database_logs_and_pages_are_the_same_whoever_plays_a_signal(received, caplog, signal):
    def played_by(name):
        caplog.clear()
        got = received(lambda s: s[name].do("PUT", f"/safety/signals/{signal}"))
        return got, [
            each.getMessage() for each in caplog.records if not each.name.startswith("http")
        ]

    with caplog.at_level(logging.WARNING):
        got, log = played_by("Wren")
        assert (got, log) == played_by("gm")
    assert "Nothing records who played it" in got[0]
    assert got[6:] == [f"""INSERT INTO "records" VALUES('TABLE','signal','{signal}',1,'true');"""]


@pytest.mark.rule("sap.safety")
def test_lines_and_veils_are_anonymous_and_a_line_is_never_softened(received):
    def drawn_by(name):
        def act(seats):
            for kind, topic in (("line", "Spiders"), ("veil", "Spiders"), ("line", "spiders ")):
                seats[name].do("POST", "/safety/boundaries", kind=kind, topic=topic)

        return received(act)

    got = drawn_by("Wren")
    assert got == drawn_by("Vesper") == drawn_by("gm")
    assert "A new line, never in our story: Spiders" in got[0]
    assert got[2].count('"kind":"safety"') == 1
    assert '"boundaries":{"Spiders":"line"}' in got[5]


def test_a_signal_outlasts_a_restart_and_anyone_clears_it(served, top, wren):
    wren.do("PUT", "/safety/signals/x-card")
    served.restart()
    watcher = top.invite("Aunt", "spectator")
    assert watcher.get("/safety")["signals"] == ["x-card"]
    watcher.do("DELETE", "/safety/signals/x-card")
    assert top.get("/safety")["signals"] == []


def test_a_long_story_opens_on_its_last_page_and_pages_back_without_gaps(served):
    top = served.start()
    said = [f"Line {number}" for number in range(1000)]
    top.live.store.add_chat([Line(id=f"id{at}", text=text) for at, text in enumerate(said)])
    assert top.browser().get(f"/t/{top.table}").text.count('class="line ') == STORY_PAGE
    read, page = [], top.get("/story")
    while page:
        read, page = page + read, top.get(f"/story?before={page[0]['id']}")
    assert [line["text"] for line in read] == said


def test_five_thousand_characters_survive_saving_a_rewind_and_a_restart(served, top, wren):
    assert len(LONG) >= 5000
    path = f"/characters/{wren.character('Wren')['id']}/text"
    wren.do("PUT", f"{path}/about", text=LONG, was="")
    note = wren.do("POST", "/notes", audience="private")
    wren.do("PUT", f"/notes/{note['id']}/text", text=LONG, was="")
    top.do("POST", f"/history/{top.get('/history')[2]['number']}/rewind")
    served.restart()
    assert wren.get(path) == {"about": LONG}
    assert wren.get("/notes")[0]["text"] == LONG


def test_notes_reach_only_their_audience_until_revealed(top, marisol, wren):
    prep = top.do("POST", "/notes", audience="gm", text="prep")
    wren.do("POST", "/notes", audience="private", text="diary")
    wren.do("POST", "/notes", audience="shared", text="clues")

    def texts(seat):
        return [note["text"] for note in seat.get("/notes")]

    assert (texts(top), texts(wren), texts(marisol)) == (
        ["prep", "clues"],
        ["diary", "clues"],
        ["clues"],
    )
    assert "no such page" in wren.refused("POST", f"/notes/{prep['id']}/share")
    assert "Only the Top" in wren.refused("POST", "/notes", audience="gm")
    top.do("POST", f"/notes/{prep['id']}/share")
    assert texts(marisol) == ["prep", "clues"]


def test_the_gms_text_on_a_sheet_stays_with_the_gm(top, wren):
    path = f"/characters/{wren.character('Wren')['id']}/text"
    top.do("PUT", f"{path}/secrets", text="Cursed", was="")
    assert "Cursed" not in str(wren.get(path))
    assert "no text called" in wren.refused("PUT", f"{path}/secrets", text="x", was="guess")


def test_an_edit_over_someone_elses_is_a_clash_that_says_what_they_wrote(top, wren):
    path = f"/characters/{wren.character('Wren')['id']}/text/about"
    top.do("PUT", path, text="Tall", was="")
    answer = wren.ask("PUT", path, text="Short", was="")
    assert (answer.status_code, answer.json()["now"]) == (409, "Tall")

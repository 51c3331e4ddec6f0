"""One character goes out as a file, and joins another table."""

import json
import re
from pathlib import Path

import pytest

from tableside import Table, registry
from tableside.files import CharacterFile, character_file, read_character, write_character
from tableside.forecast.bots import RandomBot
from tests.files.test_export import LONG, run
from tests.support.casts import cast_table
from tests.support.playing import Playing


def file_of(table, who, seat=None):
    return write_character(character_file(table, who, seat))


def carry(old, name, new=None, seat=None):
    """Returns the new table, and the sheet as it is there."""
    new = new or Playing(old.table.game.key)
    who = read_character(file_of(old.table, old.id(name))).join(new.table, seat)
    return new, new.state.character(who)


def sheet_of(seat, name):
    return seat.ask("GET", f"/characters/{seat.character(name)['id']}/export")


def bring(seat, data, key=""):
    url, headers = f"/api/tables/{seat.table}", {"authorization": f"Bearer {seat.token}"}
    browser = seat.served.browser()
    return browser.post(f"{url}/characters/imports?key={key}", content=data, headers=headers)


@pytest.mark.parametrize("game", registry.installed())
def test_anyone_from_a_bots_table_travels_alone_and_can_be_played(game):
    old, new = cast_table(game, seed=4), Table(game, seed=5)
    bot = RandomBot(old, 4)
    for _ in range(100):
        bot.move()
    for who in old.state.characters:
        data = file_of(old, who)
        others = {*old.state.characters, *old.state.scenes} - {who}
        assert not [other for other in others if other.encode() in data]
        sorted_keys = json.dumps(json.loads(data), sort_keys=True).encode()
        assert read_character(sorted_keys).packed == read_character(data).packed
        arrived = read_character(sorted_keys).join(new)
        assert new.state.name(arrived) == old.state.name(who)
        assert who.encode() not in file_of(new, arrived)
    bot = RandomBot(new, 5)
    for _ in range(25):
        bot.move()


@pytest.mark.parametrize("game", registry.installed())
def test_a_players_character_comes_out_of_a_new_table_as_it_went_in(served, game):
    player = next(seat for name, seat in served.demo(game).items() if name != "gm")
    who = player.live.table.seats[player.id].characters[0]
    player.do("PUT", f"/characters/{who}/text/about", text=LONG, was="")
    data = player.ask("GET", f"/characters/{who}/export").content
    ada = served.start(game).invite("Ada")
    arrived = bring(ada, data, "once").json()["id"]
    assert bring(ada, data, "once").json()["id"] == arrived
    served.restart()
    assert list(ada.get("/view")["characters"]) == ada.get()["seats"][1]["characters"] == [arrived]
    again = ada.ask("GET", f"/characters/{arrived}/export").text
    ids = {who, arrived, *re.findall(r'"([a-z2-7]{12})"', again + data.decode())}
    blank = re.compile("|".join(ids))
    assert blank.sub("", again) == blank.sub("", data.decode())
    assert json.loads(again)["descriptions"] == {"about": LONG}


def test_a_players_export_holds_none_of_the_gms_secrets(served):
    seats = served.demo("humanity-blessed")
    gm, player = seats.pop("gm"), seats.popitem()[1]
    gm.move("add_npc", name="Spy", motive="SECRET motive")
    gm.do("PUT", f"/characters/{gm.character('Spy')['id']}/text/secrets", text="SECRET", was="")
    assert sheet_of(gm, "Spy").text.count("SECRET") == 2
    assert "SECRET" not in sheet_of(player, "Spy").text
    gm.move("add_npc", name="Lurker", hidden=True)
    hidden = player.refused("GET", f"/characters/{gm.character('Lurker')['id']}/export")
    assert hidden == player.refused("GET", "/characters/nobody/export")


def test_only_the_gm_brings_in_an_npc_and_a_hidden_one_stays_hidden(served):
    old = served.start("humanity-blessed")
    old.move("add_npc", name="Lurker", hidden=True)
    data, gm = sheet_of(old, "Lurker").content, served.start("humanity-blessed")
    ada, watcher = gm.invite("Ada"), gm.invite("Watcher", "spectator")
    assert "Only the GM" in bring(ada, data).text
    assert "Spectators watch" in bring(watcher, data).text
    ada.move("take_ready_made", **ada.offer("take_ready_made")["subject"])
    assert bring(gm, data).status_code == 201
    assert "Lurker" not in json.dumps([ada.get("/view"), ada.story()])
    ada.do("POST", "/take-back")
    assert [each["name"] for each in gm.get("/view")["characters"].values()] == ["Lurker"]


def test_a_bottom_leaves_her_relationships_behind_and_gives_the_top_a_drive():
    old = Playing("sapphics", demo=True)
    assert old["Wren"].relationships
    new, wren = carry(old, "Wren")
    assert (wren.relationships, wren.related, new.state.top_drive) == ({}, False, 1)
    assert (wren.stats, wren.aspects) == (old["Wren"].stats, old["Wren"].aspects)


def test_fast_carries_the_homebrew_in_use_and_the_time_left_on_an_effect():
    from tableside.games.fast.model.figures import Effect, Item

    old, new = Playing("fast", demo=True), Playing("fast")
    for name in ("Zapper", "Unused"):
        old.play(old.gm, "invent_gear", name=name)
    hero, other, *_ = old.state.cast
    zapper = next(iter(old.state.own_gear))
    hero.items.append(Item(id="held", gear=zapper, used_by=[other.id]))
    hero.effects = [
        Effect(id="a", kind="boost", label="Boost drug", key="body", until=1060),
        Effect(id="b", kind="possessed", label="Possessed", by=other.id),
    ]
    old.state.clock, new.state.clock = 1000, 5
    carry(old, hero.name, new)
    _, twin = carry(old, hero.name, new)
    assert [gear.name for gear in new.state.own_gear.values()] == ["Zapper"]
    assert (twin.items[-1].gear, twin.items[-1].used_by) == (zapper, [])
    assert [(effect.kind, effect.until) for effect in twin.effects] == [("boost", 65)]


def test_a_file_cannot_rewrite_the_books_gear():
    old = Playing("fast", demo=True)
    hero = next(each for each in old.state.cast if each.items)
    file = json.loads(file_of(old.table, hero.id))
    file["carried"] = {"own_gear": {hero.items[0].gear: {"name": "Better", "armor": 99}}}
    with (new := Playing("fast")).refused("that is something else at this table"):
        read_character(json.dumps(file).encode()).join(new.table)


def test_a_written_ability_of_six_hs_stays_its_owners_alone():
    from tableside.games.six_hs.model.abilities import Written

    old = Playing("six-hs", demo=True)
    hero = old.state.party[0]
    old.state.written["own"] = Written(name="Whistle", text="Loudly.", author=hero.id)
    hero.abilities["own"] = 2
    new, arrived = carry(old, hero.name)
    assert "Whistle" in [each.name for each in new.state.abilities_of(arrived)]
    assert "Whistle" not in [each.name for each in new.state.learnable(fantastic=False)]


def test_a_lent_ability_goes_home_and_an_added_stat_stays_where_it_is_played():
    old = Playing("humanity-blessed", demo=True)
    lender, borrower, *_ = old.state.players
    key = next(key for key in lender.abilities if key not in borrower.abilities)
    borrower.abilities[key] = lender.abilities.pop(key).model_copy(update={"lent_by": lender.id})
    old.state.added_stat, old.state.added_name, lender.stats["own"] = "own", "Hustle", 8
    assert key not in carry(old, borrower.name)[1].abilities
    new, arrived = carry(old, lender.name)
    assert (arrived.abilities[key].lent_by, "own" in arrived.stats) == ("", False)
    assert "This game has no Hustle" in new.story()
    assert carry(old, lender.name, old)[1].stats["own"] == 8


def test_a_script_hero_keeps_their_wounds_and_skills_that_the_new_table_lacks():
    old, new = Playing("script", demo=True), Playing("script")
    name = old.state.heroes[0].name
    for each in (old, new):
        each.switch_on("pools-by-level")
    old.correct(name, health=1)
    new.play(new.gm, "set_up", skills="Knitting")
    _, hero = carry(old, name, new)
    assert (hero.health, hero.most_health) == (1, old[name].most_health)
    assert hero.skills == old[name].skills
    assert "wait until the GM adds the skill" in new.story()


@pytest.fixture
def top(served):
    top = served.demo()["gm"]
    top.do("PUT", f"/characters/{top.character('Wren')['id']}/text/about", text=LONG, was="")
    return top


@pytest.fixture
def exported(served, top):
    return run("export", top.table, "--character", "wren", "--db", served.path).stdout_bytes


def test_a_file_that_was_opened_and_saved_reads_the_same(exported):
    text, whole = exported.decode(), read_character(exported)
    for saved in (
        *(text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be")),
        text.replace("\n", "\r\n").encode(),
        json.dumps(json.loads(text, parse_int=float), indent="\t").encode(),
    ):
        assert read_character(saved) == whole


def test_the_command_brings_a_character_in_unless_a_server_has_the_file(served, top, exported):
    (path := served.path.with_name("wren.json")).write_bytes(exported)
    result = run("import", path, "--into", top.table, "--db", served.path)
    served.restart()
    assert top.get(f"/characters/{result.stdout.strip()}/text")["about"] == LONG
    twice = run("export", top.table, "--character", "Wren", "--db", served.path)
    assert (twice.exit_code, result.stdout.strip() in twice.stderr) == (2, True)
    assert "Marisol" in run("export", top.table, "--character", "X", "--db", served.path).stderr
    assert "one character, not a table" in run("import", path, "--db", served.path).stderr
    with served.database.serving():
        refused = run("import", path, "--into", top.table, "--db", served.path)
    assert (refused.exit_code, "from its page" in refused.stderr) == (2, True)


def edit(change):
    def edited(data):
        change(file := json.loads(data), file["character"])
        return json.dumps(file).encode()

    return edited


def of_game(game, change=lambda file, sheet: None):
    table = cast_table(game, seed=1)
    return edit(change)(file_of(table, next(iter(table.state.characters))))


def test_a_bad_file_exits_2_with_its_cause_and_place_and_changes_nothing(served, top, exported):
    path, before = served.path.with_name("bad.json"), top.ask("GET", "/export").content
    for spoil, cause in (
        (lambda data: b"", "empty"),
        (lambda data: data[:300], "cut off at line"),
        (lambda data: before, "a whole table, not one character"),
        (lambda data: of_game("fast"), "game: this is a character of FAST, not of Supernatural"),
        (edit(lambda file, _: file.update(game="fast")), "character.kind: it must be"),
        (edit(lambda file, _: file.update(game="chess")), "game: There is no game called"),
        (edit(lambda file, _: file.update(format=99)), "format: 99 is from a newer Tableside"),
        (edit(lambda file, _: file.update(state_version=9)), "state_version: this sheet was"),
        (edit(lambda file, _: file.pop("character")), "character: it is missing"),
        (edit(lambda file, _: file.update(carried={"x": 1})), "carried.x: there is no such key"),
        (edit(lambda file, _: file.update(descriptions={"x": "y"})), "no text called 'x'"),
        (edit(lambda _, sheet: sheet.update(name=" ")), "character.name: it cannot be empty"),
        (edit(lambda _, sheet: sheet.update(drive=-1)), "character.drive: it must be"),
        (edit(lambda _, sheet: sheet["stats"].update(strong=7)), "character.stats.strong is 7"),
        (edit(lambda _, sheet: sheet["stats"].pop("strong")), "the sheet lacks 'strong'"),
        (
            lambda data: of_game("fast", lambda _, sheet: sheet["powers"].append("wishing")),
            "character.powers",
        ),
        (
            lambda data: of_game("fast", lambda _, sheet: sheet.update(hit_points=9999)),
            "character.hit_points is 9999. It must be a whole number from 0 to",
        ),
        (
            lambda data: of_game("humanity-blessed", lambda _, sheet: sheet.update(xp="-1")),
            "character.xp is -1. It must be a whole number from 0 to 9,999",
        ),
        (
            lambda data: of_game("script", lambda _, sheet: sheet.update(attributes={})),
            "character: a sheet lacks 'toughness'",
        ),
    ):
        path.write_bytes(spoil(exported))
        result = run("import", path, "--into", top.table, "--db", served.path)
        assert (result.exit_code, result.stdout) == (2, "")
        assert cause in result.stderr
        assert cause in bring(top, path.read_bytes()).json()["error"]
    served.restart()
    assert top.ask("GET", "/export").content == before


def test_the_published_schema_is_the_formats():
    published = Path(__file__).parents[2] / "docs" / "character.schema.json"
    assert json.loads(published.read_text("utf-8")) == CharacterFile.model_json_schema()

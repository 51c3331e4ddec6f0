"""A table goes out as one file and comes back whole."""

import json
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tableside import registry
from tableside.files import TableFile
from tableside.forecast.bots import RandomBot
from tests.support.commands import run
from tests.support.serving import ApiSeat

LONG = "\n  🦋 Line one,\n\n\tline two <b>&amp;\n".ljust(50, "é") * 100


@pytest.fixture
def seats(served):
    """A table in mid-roll, with something of everything that lies beside the state."""
    seats = served.demo()
    top, wren = seats["gm"], seats["Wren"]
    top.move("add_scenery", kind="extra", scene="", name="SECRET spy", hidden=True)
    top.do("POST", "/notes", audience="gm", text="SECRET prep")
    top.do("PUT", f"/characters/{top.character('Wren')['id']}/text/secrets", text="SECRET", was="")
    wren.do("PUT", f"/characters/{top.character('Wren')['id']}/text/about", text=LONG, was="")
    wren.do("POST", "/notes", audience="private", text="PRIVATE diary")
    wren.do("POST", "/chat", text="PRIVATE whisper", to=seats["Vesper"].id)
    wren.do("POST", "/chat", text="# <b>not</b> *markup* [x](y)\n1. nor\n    this")
    wren.do("POST", "/safety/boundaries", kind="veil", topic="Spiders")
    wren.do("PUT", "/safety/signals/pause")
    draft = {"move": "build_bottom", "fields": {"name": "PRIVATE draft"}}
    wren.browser().post(f"/t/{wren.table}/form", json=draft)
    wren.move("add_place", name="Nowhere")
    wren.do("POST", "/take-back")
    return seats


@pytest.fixture
def exported(served, seats):
    return run("export", seats["gm"].table, "--db", served.path).stdout_bytes


def through_import(tmp_path, data):
    (tmp_path / "in.json").write_bytes(data)
    result = run("import", tmp_path / "in.json", "--db", tmp_path / "other.db")
    assert result.exit_code == 0, result.stderr
    assert "/seat/" in result.stderr
    return run("export", result.stdout.strip(), "--db", tmp_path / "other.db").stdout_bytes


def test_export_import_export_gives_the_same_file_and_no_token(tmp_path, seats, exported):
    assert through_import(tmp_path, exported) == exported
    file = json.loads(exported)
    assert [text["about"] for text in file["descriptions"].values()] == [LONG]
    assert file["safety"] == {"signals": ["pause"], "lines": [], "veils": ["Spiders"]}
    assert [line["text"] for line in file["story"] if line.get("undone")] == [
        "Wren adds a place: Nowhere."
    ]
    assert (exported.count(b"SECRET"), exported.count(b"PRIVATE")) == (4, 3)
    tokens = [seats["gm"].token, *seats["gm"].get()["invites"].values()]
    assert not any(token.encode() in exported for token in tokens)


@pytest.mark.parametrize("game", registry.installed())
def test_a_bots_table_of_any_game_survives_even_with_its_keys_sorted(tmp_path, served, game):
    path = tmp_path / "simulated.json"
    assert run("simulate", game, "--moves", 120, "--seed", 2, "--export", path).exit_code == 0
    resorted = json.dumps(json.loads(path.read_bytes()), sort_keys=True).encode()
    keyless = re.sub(rb'(?<="seal_key": ")\w+', b"", through_import(tmp_path, resorted))
    assert keyless == path.read_bytes()
    seats = served.demo(game)
    bot = RandomBot(seats["gm"].live.table, 2)
    for _ in range(60):
        bot.move()
    for seat in seats.values():  # a player's export is a sound table too
        answer = served.browser().post("/api/imports", content=seat.ask("GET", "/export").content)
        assert answer.status_code == 201, answer.text


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: json.dumps(json.loads(text), ensure_ascii=False).encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text, parse_int=float), indent="\t").encode(),
    ],
    ids=["bom", "utf-16", "utf-16-be", "unescaped", "crlf", "tabs-escapes-and-3.0"],
)
def test_a_file_that_was_opened_and_saved_reads_the_same(tmp_path, exported, saved):
    assert through_import(tmp_path, saved(exported.decode())) == exported


def test_an_export_survives_any_console_and_can_be_written_to_a_file(served, seats):
    export, path = ("export", seats["gm"].table, "--db", served.path), served.path.with_name("out")
    seats["Wren"].do(
        "PUT",
        f"/characters/{seats['gm'].character('Wren')['id']}/text/about",
        text="Zoé 🦋",
        was=LONG,
    )
    for options in ((), ("--character", "Wren"), ("--markdown",)):
        printed = run(*export, *options).stdout_bytes
        assert printed.isascii() or options == ("--markdown",)
        assert run(*export, *options, "--output", path).stdout == ""
        assert path.read_bytes() == printed
    assert "is a database" in run(*export, "--output", served.path).stderr
    assert "Cannot write" in run(*export, "--output", path / "nowhere").stderr


def edit(change):
    def edited(data):
        file = json.loads(data)
        change(file, next(iter(file["state"]["characters"].values())))
        return json.dumps(file).encode()

    return edited


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:-200], "cut off at line"),
        (lambda data: data.replace(b'"game":', b"game:"), "line 3, column 2, at “game: "),
        (lambda data: data.replace(b'"game":', b'"game"'), "a colon is missing"),
        (lambda data: data.replace(b"2,\n", b"2\n", 1), "a comma or a closing bracket is missing"),
        (lambda data: data.replace(b"}\n ]", b"},\n ]", 1), "a comma too many"),
        (lambda data: data.replace(b'"Demo"', "“Demo”".encode()), "straight double quotes"),
        (lambda data: data.replace(b'"Demo"', b"Demo"), "a text has no quotes"),
        (lambda data: data.replace(b'"Demo"', b'"Demo'), "runs over the end of its line"),
        (lambda data: data.replace(b'"Demo"', b'"C:\\Demo"'), "backslash in a text"),
        (lambda data: data.replace(b'"Demo"', b'"\\ud800"'), "name: it holds half"),
        (lambda data: b"// mine\n" + data, "cannot hold comments"),
        (edit(lambda file, _: file.update(name=None)), "name: it must be a text in quotes"),
        (lambda data: data + data, "more after the file's last closing bracket"),
        (lambda data: data.replace(b"\\u00e9", "é".encode("cp1252")), "Save the file as UTF-8"),
        (lambda data: data.replace(b'"format": 3', b'"format": NaN'), "holds NaN"),
        (lambda data: data.replace(b'["gm"]', b'["GM"]'), "audience.0"),
        (lambda data: b"[1]", "not a Tableside export"),
        (lambda data: b'{"state": ' + b"[" * 100_000, "nested too deep"),
        (lambda data: data.replace(b'"game":', b'"name": "", "game":'), "'name' appears twice"),
        (edit(lambda file, _: file.update(format=99)), "newer Tableside"),
        (edit(lambda file, _: file.update(state_version=99)), "newer Tableside"),
        (edit(lambda file, _: file.update(game="chess")), "game: There is no game called 'chess'"),
        (edit(lambda file, _: file["state"].update(hit_points=3)), "a table of Supernatural"),
        (edit(lambda file, _: file.pop("seats")), "seats: it is missing"),
        (edit(lambda file, _: file["seats"].pop(0)), "exactly one must be the GM's"),
        (edit(lambda _, first: first.update(drive=-1)), "drive: it must be greater"),
        (edit(lambda _, first: first["stats"].update(strong=7)), "stats.strong is 7"),
        (edit(lambda _, first: first["stats"].pop("strong")), "state.characters."),
        (edit(lambda _, first: first["relationships"].update(x={})), "not in the file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_exits_2_with_its_cause_and_changes_nothing(served, exported, spoil, cause):
    path, before = served.path.with_name("bad.json"), served.site.tables.directory.all_tables()
    path.write_bytes(spoil(exported))
    result = run("import", path, "--db", served.path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert served.site.tables.directory.all_tables() == before


def test_an_export_from_the_page_holds_only_what_that_seat_may_see(seats):
    def words(name):
        page = seats[name].browser().get(f"/t/{seats[name].table}/export").text
        return "SECRET" in page, "PRIVATE" in page

    assert [words(name) for name in ("gm", "Wren", "Marisol")] == [
        (True, False),
        (False, True),
        (False, False),
    ]


def test_importing_from_the_page_seats_you_as_gm_and_play_goes_on(served, exported):
    browser = served.browser()
    assert 'data-role="gm"' in browser.post("/import", files={"file": exported}).text
    top = ApiSeat(served, browser.post("/api/imports", content=exported).json())
    top.move("close", **top.offer("close")["subject"])
    assert "Marisol takes on Vesper" in top.story()[-1]


def test_the_story_as_markdown_keeps_users_text_as_text(seats):
    html = MarkdownIt().render(seats["Marisol"].ask("GET", "/export?kind=markdown").text)
    assert "<h2>Scene 1 · The diner, after closing</h2>" in html
    assert "# &lt;b&gt;not&lt;/b&gt; <em>markup</em> [x](y)<br />\n1. nor<br />\nthis" in html
    assert "Nowhere" not in html


def test_the_published_schema_is_the_formats():
    published = Path(__file__).parents[2] / "docs" / "table.schema.json"
    assert json.loads(published.read_text("utf-8")) == TableFile.model_json_schema()


def test_a_key_used_again_after_an_import_overwrites_nobody(served):
    top = served.start()
    for name in ("Ada", "Bea", "Cass"):
        fields = {"kind": "extra", "scene": "", "name": name}
        top.do("POST", "/moves", move="add_scenery", fields=fields, key="1")
        copy = served.browser().post("/api/imports", content=top.ask("GET", "/export").content)
        top = ApiSeat(served, copy.json())
    assert [each.name for each in top.live.table.state.cast] == ["Ada", "Bea", "Cass"]

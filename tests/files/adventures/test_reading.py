import unicodedata
from io import BytesIO

import pytest

from tableside.engine import Refused
from tableside.files.adventures.reading import BadAdventure, read_adventure
from tableside.files.adventures.routes import route_faults
from tableside.files.adventures.toml_lines import line_of
from tableside.files.pages.vault import unzipped
from tests.support.adventures import SMALL, changed, read
from tests.support.journal import zipped

GATE, TOWER, MAIN = "scenes/2 gate.toml", "scenes/10 tower.toml", "adventure.toml"


def test_scenes_come_in_their_numbers_order_and_names_are_spelled_as_their_owners():
    adventure = read(SMALL)
    assert [scene.title for scene in adventure.outline.scenes] == ["The gate", "The tower"]
    assert adventure.outline.scenes[0].cast == ["The Abbot"]
    assert [page.title for page in adventure.pages.values()] == ["Letter", "The gate"]


@pytest.mark.parametrize(
    ("path", "old", "new", "fault"),
    [
        (MAIN, "format = 1", "format = 2\nnew = 1", "1: Format 2 is from a newer Tableside"),
        (MAIN, '"fast"', '"fist"', "2: There is no game called “fist”. Did you mean"),
        (MAIN, '"The Bell"', "“The Bell”", "3: This is not TOML: Invalid value. Use straight"),
        (MAIN, "segments = 2", "segments = 99", "9: `segments`: input should be less"),
        (MAIN, 'needs = "late"', 'needs = "lat"', "14: There is no remembered word"),
        (GATE, "tell =", "say =", "11: There is no setting called “say” here."),
        (GATE, "@The Abbot:", "@Abbess:", "11: There is no one in the cast called “Abbess”"),
        (GATE, '"The hinge"', '"The hing"', "8: There is no read-aloud passage"),
        (GATE, 'do = "Knock"\n', "", "14: `do` is missing."),
        (GATE, 'do = "Knock"', 'do = "Knock"\nroll = {}', "14: `roll`, `success` and `failure` go"),
        (TOWER, "size = [5, 5], hidden", "hidden", "7: `rooms`: give either `at` and `size`"),
        (TOWER, '"@Rat"', '"@Bat"', "18: There is no character called “Bat”"),
        (
            "cast.toml",
            "count = { by_players = [1, ",
            "count = { by_players = [",
            "10: `count`: by_",
        ),
        ("cast.toml", '"Rat"', '"bo"', "8: The name “bo” is taken."),
        ("heroes.toml", 'like = "Fighter"', "", "6: A hero needs `like` or `new`."),
    ],
)
def test_a_fault_is_named_by_its_file_and_line(path, old, new, fault):
    with pytest.raises(BadAdventure) as bad:
        read(changed(path, old, new))
    assert any(it.startswith(f"{path}:{fault}") for it in bad.value.faults), bad.value.faults


def test_a_line_is_found_past_text_that_looks_like_toml():
    text = 'a = """\n[[b]]\nc = 1"""  # [[b]]\n[[b]]\n[[b]]\n[b.d]\n'
    text += '"e.f".g = [\n 1.5,\n {h = "]"},\n]\n'
    assert line_of(text, ("b", 1)) == 5
    assert line_of(text, ("b", 1, "d", "e.f", "g", 1, "h")) == 9
    assert line_of(text, ("b", 0, "c")) == 4


def test_dead_ends_and_scenes_that_no_route_reaches_are_found():
    def faults(*change):
        return [(it.place, str(it)) for it in route_faults(read(changed(*change)).outline)]

    assert faults(GATE, "Knock", "Knock") == []
    assert faults(GATE, 'do = "Knock"', 'do = "Knock"\nneeds = "@Bo"') == [
        (
            ("scenes", 0),
            "This is a dead end: no way leads on after “The gate”, “Pick the lock” and "
            "“It goes wrong”.",
        )
    ]
    assert faults(GATE, 'It is shut."', 'It is shut."\nstart = { end = "Silence" }') == [
        (("scenes", 1), "No route leads to this scene.")
    ]


@pytest.mark.parametrize(
    "saved",
    [
        lambda path, text: (path, text.replace("\n", "\r\n").encode("utf-8-sig")),
        lambda path, text: (path.replace("/", "\\"), text.encode("utf-16")),
        lambda path, text: (f"Bell/v2/{path}", unicodedata.normalize("NFD", text).encode()),
        lambda path, text: (path.title().replace(".Md", ".MD"), text.encode()),
    ],
)
def test_one_saved_or_zipped_on_another_system_reads_the_same(saved):
    files = dict(saved(*each) for each in SMALL.items())
    files |= {"__MACOSX/._adventure.toml": b"\0", ".git/adventure.toml": b"\0", "Thumbs.db": b"\0"}
    found, clean = read_adventure(unzipped(BytesIO(zipped(files)))), read(SMALL)
    assert found.outline == clean.outline
    assert list(found.pages.values()) == list(clean.pages.values())


def test_what_is_oversized_or_no_adventure_is_refused():
    with pytest.raises(Refused, match="may come to 1 MB"):
        read(SMALL | {"cast.toml": "#" * 2**20})
    with pytest.raises(Refused, match="nested too deep"):
        read(SMALL | {"cast.toml": f"a = {'[' * 5000}{']' * 5000}"})
    with pytest.raises(Refused, match=r"no adventure\.toml"):
        read({"Notes.md": "Hello"})

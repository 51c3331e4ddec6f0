"""Pictures, Universal VTT files and plans become maps; bad files change nothing."""

import json
import struct
import tomllib
import zlib
from textwrap import wrap

import pytest
from PIL import Image

from tableside.engine import Refused
from tableside.files.maps import uploads
from tableside.files.maps.format import Parts, Stroke, Token
from tableside.files.maps.tiles import Place, Tiling
from tableside.files.maps.uploads import read_map
from tableside.service.maps import maps
from tests.support.maps import (
    ABBEY,
    MapOf,
    as_file,
    box,
    has_magenta,
    opened,
    painted,
    universal_vtt,
)
from tests.support.pictures import HEIC, picture, upload


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + bytes([8, 2, 0, 0, 0])
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


def test_a_universal_vtt_file_brings_its_grid_walls_and_doors(gm):
    got = gm.upload(as_file(universal_vtt())).json()
    assert (got["width"], got["height"]) == (600, 300)
    assert (got["grid"]["kind"], got["grid"]["size"]) == ("square", 50)
    assert got["walls"] == [
        [[250, 100], [250, 50], [50, 50], [50, 250], [250, 250], [250, 150]],
        [[252.5, 50], [550, 50], [550, 250], [250, 250]],
    ]
    assert got["doors"] == [[[250, 100], [250, 150]]]


def test_a_universal_vtt_file_is_read_however_it_was_saved():
    plain, clean = universal_vtt(), read_map(as_file(universal_vtt()))
    wrapped = "\r\n".join(wrap(plain["image"], 76))
    for data in (
        b"\xef\xbb\xbf\n " + json.dumps(plain, indent=2).encode(),
        json.dumps(plain).encode("utf-16"),
        as_file(universal_vtt(format=9, extra={}, objects_line_of_sight=None, image=wrapped)),
        as_file(plain).replace(plain["image"].encode(), wrapped.encode()),
        as_file(universal_vtt(image=f"data:image/webp;base64,{plain['image'].rstrip('=')}")),
        as_file(universal_vtt(line_of_sight=[], objects_line_of_sight=plain["line_of_sight"])),
    ):
        assert read_map(data) == clean


def test_a_universal_vtt_file_with_no_picture_is_drawn_from_its_walls(gm, player):
    gm.upload(as_file(universal_vtt(image="")), "hidden=true").raise_for_status()
    gm.do("POST", "/fog", x=128, y=128)
    seen = player.get()
    assert seen["picture"] is None
    assert 320 <= max(x for wall in seen["walls"] for x, _ in wall) < 330
    assert len(seen["doors"]) == 1


def test_the_grid_does_not_drift(gm):
    gm.upload(picture(size=(2560, 40)))
    gm.do("PATCH", across=48, kind="hex")
    assert gm.get()["grid"]["size"] == pytest.approx(53.3333, abs=1e-4)


def test_a_long_picture_is_shrunk_but_areas_stay_in_its_own_pixels(gm, player):
    got = gm.upload(painted((16_000, 130), (15_000, 0, 15_500, 130))).json()  # in a process
    assert (got["width"], got["picture"]["size"]) == (16_000, [8192, 67])
    assert has_magenta(player.picture())
    gm.hide((15_000, 0, 15_500, 130))
    assert not has_magenta(player.picture())
    assert [player.sees(x, 30) for x in (7670, 7690, 7930, 7945)] == [True, False, False, True]


def test_a_photograph_is_turned_upright_and_ink_gets_paper():
    exif = Image.Exif()
    exif[0x0112] = 6
    for data, size in ((picture("JPEG", exif=exif), (40, 60)), (HEIC, (64, 96))):
        new = read_map(data)
        assert (new.layout.width, new.layout.height) == size
        assert opened(new.tiles[Place(0, 0, 0)]).size == size
    clear = read_map(picture(mode="RGBA", colour=(0, 0, 0, 40))).tiles[Place(0, 0, 0)]
    assert min(opened(clear).getpixel((0, 0))) > 150


def test_the_largest_picture_has_five_levels_of_tiles():
    tiling = Tiling(12_000, 12_000)
    assert (tiling.size(), tiling.levels, len(tiling.everywhere())) == ((8192, 8192), 5, 341)


def test_a_bad_file_gets_its_cause_and_changes_nothing(gm):
    before, good = gm.upload(painted()).json(), as_file(universal_vtt())
    zigzag = [[{"x": 41 + n % 2, "y": 21 + n / 10_000} for n in range(20_001)]]
    for data, cause in (
        (b"", "The file is empty."),
        (b"%PDF-1.7", "This is a PDF."),
        (b"<svg/>", "An SVG can hold scripts"),
        (painted()[:500], "damaged or cut off"),
        (png_claiming(13_000, 12_000), "at most 150 megapixels"),
        (png_claiming(60_000, 60_000), "at most 150 megapixels"),
        (good[:-200], "it is cut off"),
        (good.replace(b'"lights": []', b'"lights": [],'), "there is a comma too many"),
        (b"// Mine\n" + good, "cannot hold comments"),
        (b'{"format": 2}', "it is no Universal VTT map"),
        (as_file(universal_vtt(resolution={})), "resolution.map_size: it is missing"),
        (as_file(universal_vtt(image="AAAA")), "This is no picture"),
        (as_file(universal_vtt(line_of_sight=zigzag)), "at most 20,000 wall points"),
    ):
        assert cause in gm.upload(data).json()["error"]
    assert gm.get() == before


def test_an_upload_over_50_mb_is_refused_unread(gm):
    answer = gm.seat.served.browser().put(
        f"/api/tables/{gm.seat.table}{gm.path}",
        headers={"content-length": str(uploads.MAP_UPLOAD_LIMIT + 1)},
    )
    assert (answer.status_code, answer.json()["error"]) == (413, "A map may be at most 50 MB.")


def test_each_limit_of_a_map_is_named():
    line = Stroke(points=[(0, 0), (1, 1)])
    long = Stroke(points=[(n, 0) for n in range(2000)])
    for parts, limit in (
        (Parts(tokens={str(n): Token(x=0, y=0) for n in range(501)}), "500 tokens"),
        (Parts(strokes={str(n): line for n in range(2001)}), "2,000 strokes"),
        (Parts(strokes={str(n): long for n in range(51)}), "100,000 points"),
    ):
        with pytest.raises(Refused, match=limit):
            parts.measured()


def test_the_501st_area_is_refused(gm):
    gm.do("PUT", "/plan", areas=[{"at": [n % 30, n // 30], "size": [1, 1]} for n in range(500)])
    assert "at most 500 areas" in gm.refused("POST", "/areas", points=box(0, 0, 9, 9))
    assert len(gm.get()["areas"]) == 500


def test_maps_and_pictures_share_a_tables_room(gm, top, monkeypatch):
    gm.upload(painted(grain=True))
    used = top.live.pictures.taken_by_maps
    monkeypatch.setattr("tableside.service.stage.pictures.TABLE_PICTURES_LIMIT", used + 10)
    assert "maps included" in upload(top, f"scenes/{gm.scene}").json()["error"]
    monkeypatch.setattr(maps, "TABLE_PICTURES_LIMIT", used + 10)
    assert "of maps and pictures" in gm.refused("POST", "/tokens", x=1, y=1)


def test_a_plan_in_toml_is_put_on_a_scene_and_given_back(gm, player):
    plan = tomllib.loads(ABBEY)
    gm.do("PUT", "/plan", **plan)
    assert player.tokens == {"Altar": (256, 128), "Wren": (160, 160)}
    given = gm.get("/plan")
    assert given == plan | {"size": [40, 30], "starts": {"Wren": [2.5, 2.5], "Odile": [10.5, 2.5]}}
    assert "nobody at this table is called 'Bo'" in gm.refused(
        "PUT", "/plan", starts={"Bo": [1, 1]}
    )
    assert "either `at` and `size`" in gm.refused("PUT", "/plan", rooms=[{"at": [1, 1]}])
    assert "Only the Top" in player.refused("GET", "/plan")


def test_a_corridor_opens_the_wall_that_it_runs_into(gm):
    gm.do("PUT", "/plan")
    gm.do("POST", "/floors", points=box(64, 64, 320, 320))
    gm.do("POST", "/floors", points=[[288, 160], [480, 160]], width=64)
    image = opened(gm.picture())
    floor = image.getpixel((200, 200))
    assert [image.getpixel(at) == floor for at in ((320, 160), (320, 260), (400, 128))] == [
        True,
        False,
        False,
    ]


def test_a_map_waits_in_a_draft_and_is_used_again(gm, top, wren):
    top.move("draft_scene", title="Later")
    draft = MapOf(top)
    draft.upload(painted(secret=(0, 0, 50, 50)), "name=Cellar&key=1")
    draft.hide((0, 0, 50, 50), "Vault")
    draft.upload(painted(), "name=Cellar&key=1")  # sent again, it happens once
    for path in ("", "/picture", "/tiles/0/0/0"):
        hidden, unknown = (MapOf(wren, it).ask("GET", path) for it in (draft.scene, "none"))
        assert (hidden.status_code, hidden.text) == (404, unknown.text)
    top.move("end_scene", scene=draft.scene)
    assert top.get("/maps") == [{"scene": draft.scene, "name": "Cellar"}]
    gm.do("POST", "/copy", scene=draft.scene)
    draft.do("DELETE")
    assert [it["name"] for it in gm.get()["areas"]] == ["Vault"]
    assert has_magenta(gm.picture())
    assert not has_magenta(MapOf(wren).picture())
    picture_id = top.live.maps[gm.scene].head.picture
    gm.do("DELETE")
    assert top.live.maps.stored.tile(picture_id, Place(0, 0, 0)) is None


def test_only_the_gm_sets_a_map_up(gm, player):
    gm.do("PUT", "/plan")
    area = gm.hide((0, 0, 50, 50))
    assert "Only the Top" in player.upload(painted()).json()["error"]
    for method, path, body in (
        ("PUT", "/plan", {}),
        ("DELETE", "", {}),
        ("PATCH", "", {"across": 3}),
        ("POST", "/copy", {"scene": gm.scene}),
        ("POST", "/areas", {"points": box(0, 0, 9, 9), "hidden": False}),
        ("PATCH", f"/areas/{area}", {"hidden": False}),
        ("DELETE", f"/areas/{area}", {}),
        ("POST", "/fog", {"x": 1, "y": 1}),
        ("PUT", "/fog", {"hidden": False}),
        ("POST", "/floors", {"points": box(0, 0, 9, 9)}),
        ("POST", "/doors", {"points": [[0, 0], [9, 9]]}),
    ):
        assert "Only the Top" in player.refused(method, path, **body)

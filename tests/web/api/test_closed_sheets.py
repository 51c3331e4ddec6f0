"""What each route gives a player of a foe who is closed, or in disguise."""

import json

from tests.support.pictures import picture


def everything_sent_to(seat, who):
    paths = ("/view", "/offers", "/story", "/export", "/pictures", "/search?q=vex", "/search?q=old")
    sent = [seat.ask("GET", path).text for path in (*paths, f"/characters/{who}/export")]
    browser = seat.browser()
    pages = ("", f"/print/sheets?who={who}", "/print/story")
    sent += [browser.get(f"/t/{seat.table}{page}").text for page in pages]
    with seat.socket(browser) as socket:
        socket.send_json({"panel": f"sheet:{who}"})
        while "The rest of this sheet" not in sent[-1]:
            sent.append(socket.receive_text())
    return "\n".join(sent)


def test_an_old_man_speaks_rolls_and_is_hurt_and_no_route_names_him(served):
    gm, player, *_ = served.demo("script").values()
    gm.move("add_enemy", name="Countess Vex", concept="Vex’s own", health=791, hidden=True)
    true = gm.character("Countess Vex")["id"]
    gm.do("PUT", f"/characters/{true}/text/about", text="Vex wears red.", was="")
    portrait = gm.browser().put(
        f"/api/tables/{gm.table}/characters/{true}/picture?caption=Vex", content=picture()
    )
    assert portrait.is_success, portrait.text
    gm.move("disguise", who=true, name="Old man", looks="Sells chestnuts")
    guise = gm.character("Old man")["id"]
    gm.move("reveal", who=guise)
    gm.do("POST", "/chat", text="Chestnuts?", **{"as": guise})
    gm.move("attack", who=guise, weapon="")
    gm.move("hurt", who=guise, damage=400)

    sent = everything_sent_to(player, guise)
    assert "Old man takes 400 and is hurt." in sent
    assert [it for it in ("Countess", "Vex", true, " 391", '"health":391') if it in sent] == []
    seen = player.character("Old man")
    assert (seen["status"], seen["concept"], seen["risk"]) == ("Hurt", "Sells chestnuts", 1)
    assert not {"health", "dice", "damage"} & seen.keys()
    assert gm.character("Old man")["health"] == 391

    gm.move("unmask", who=guise)
    assert player.character("Countess Vex")["id"] == true
    assert "Vex wears red." in json.dumps(player.get("/export"))


def test_a_players_export_with_closed_sheets_can_be_imported(served):
    for game in ("fast", "humanity-blessed", "sapphics", "script", "six-hs"):
        _, player, *_ = served.demo(game).values()
        assert any("status" in each for each in player.get("/view")["characters"].values())
        imported = served.browser().post("/api/imports", json=player.get("/export"))
        assert imported.is_success, imported.text

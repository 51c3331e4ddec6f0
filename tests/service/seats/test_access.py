"""Who gets in, and who does not."""

import re

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.support.serving import ApiSeat, Served


def test_a_seat_is_a_year_long_httponly_lax_cookie(served):
    answer = served.browser().post("/tables", data={"game": "sapphics"}, follow_redirects=False)
    cookie = answer.headers["set-cookie"]
    assert all(part in cookie for part in ("HttpOnly", "SameSite=lax", "Max-Age=31536000"))
    assert "Secure" not in cookie


def test_no_seat_token_is_stored(served, top):
    browser = top.browser()
    served.close()
    stored = served.path.read_bytes()
    assert top.id.encode() in stored
    for token in (top.token, *browser.cookies.values()):
        assert token.encode() not in stored


def test_opening_a_link_claims_nothing_until_a_post(served, top):
    browser, before = served.browser(), top.get()["seats"]
    for link in (f"/join/{top.get()['invites']['player']}", f"/seat/{top.token}"):
        assert browser.get(link).status_code == 200
    assert not browser.cookies
    assert top.get()["seats"] == before


def test_a_planted_cookie_is_not_kept(served, top):
    browser, name = served.browser(), f"tableside-{served.site.tables.id}"
    planted = {"cookie": f"{name}=known-to-someone-else"}
    answer = browser.post(f"/seat/{top.token}", headers=planted, follow_redirects=False)
    assert "known-to-someone-else" not in answer.headers["set-cookie"]
    assert served.browser().get(f"/t/{top.table}", headers=planted).status_code == 404


def test_the_home_page_lists_only_this_browsers_tables(served):
    mine, _ = served.start(name="Mine"), served.start(name="Theirs")
    home = mine.browser().get("/").text
    assert "Mine" in home
    assert "Theirs" not in home


def test_a_stranger_cannot_tell_a_table_from_no_table_on_any_route(served, top):
    stranger = served.start()
    routes = served.browser().get("/api/openapi.json").json()["paths"]
    checked = 0
    for route, methods in routes.items():
        for method in methods if "{table_id}" in route else ():
            path = re.sub(r"\{\w+\}", "1", route.partition("{table_id}")[2])
            answers = [
                ApiSeat(served, {"table": table, "seat": "", "token": stranger.token}).ask(
                    method.upper(), path
                )
                for table in (top.table, "nothing")
            ]
            assert [answer.status_code for answer in answers] == [404, 404]
            assert answers[0].text == answers[1].text
            checked += 1
    assert checked > 25
    assert stranger.browser().get(f"/t/{top.table}").status_code == 404
    with top.socket(stranger.browser()) as socket, pytest.raises(WebSocketDisconnect):
        socket.receive_json()


def test_a_browser_switches_only_between_seats_that_it_holds(top, marisol):
    browser = marisol.browser()
    assert browser.get(f"/api/tables/{top.table}", headers={"x-seat": top.id}).status_code == 404
    assert f'data-seat="{marisol.id}"' in browser.get(f"/t/{top.table}?seat={top.id}").text
    browser.post(f"/t/{top.table}/seats", data={"name": "Guest"})
    assert (
        "Guest"
        in re.search(r'class="switcher".*?</nav>', browser.get(f"/t/{top.table}").text, re.S)[0]
    )


def test_nobody_acts_for_a_character_that_is_not_theirs(marisol, wren):
    who = wren.character("Marisol")["id"]
    assert "not yours" in wren.refused("POST", "/moves", move="rest", fields={"who": who})
    assert "not yours" in wren.refused("PUT", f"/characters/{who}/text/about", text="x", was="")
    assert "not yours" in wren.refused("PUT", f"/characters/{who}/borrower", seat=wren.id)
    assert "Only the Top" in wren.refused("PUT", f"/characters/{who}/player", seat=wren.id)


def test_a_spectator_watches_and_invites_only_spectators(top):
    watcher = top.invite("Aunt", "spectator")
    assert watcher.get("/offers") == []
    assert list(watcher.get()["invites"]) == ["spectator"]
    assert "Only the Top" in watcher.refused("PATCH", f"/seats/{watcher.id}", role="player")
    added = watcher.browser().post(f"/t/{top.table}/seats", data={"name": "Me again"})
    assert added.status_code == 422


def test_a_removed_seat_is_shut_out_at_once_and_its_character_stays(top, wren):
    with wren.socket() as socket:
        socket.receive_json()
        top.do("DELETE", f"/seats/{wren.id}")
        with pytest.raises(WebSocketDisconnect):
            socket.receive_json()
    assert wren.ask("GET", "").status_code == 404
    newcomer = top.invite("Newcomer")
    who = newcomer.character("Wren")["id"]
    newcomer.do("PUT", f"/characters/{who}/player", seat=newcomer.id)
    assert newcomer.offer("rest")["subject"] == {"who": who}


def test_renewing_a_link_shuts_out_the_old_link_and_its_browsers(served, top, wren):
    old_browser = wren.browser()
    assert "Only the Top" in wren.refused("POST", f"/seats/{top.id}/link")
    renewed = ApiSeat(served, top.do("POST", f"/seats/{wren.id}/link"))
    assert renewed.get()["you"] == wren.id
    assert wren.ask("GET", "").status_code == 404
    assert old_browser.get(f"/t/{top.table}").status_code == 404


def test_renewed_invitations_void_the_old_ones(served, top, wren):
    old = top.get()["invites"]["player"]
    top.do("PATCH", "", new_invites=True)
    assert served.browser().get(f"/join/{old}").status_code == 404
    assert wren.get()["invites"]["player"] != old


def test_handing_over_the_gms_role_hands_over_its_secrets(served, top, wren):
    top.move("add_scenery", kind="obstacle", scene="", name="The Sleeper", hidden=True)
    top.do("PATCH", f"/seats/{wren.id}", role="gm")
    served.restart()
    assert "The Sleeper" in str(wren.get("/view")) + str(wren.story())
    assert "The Sleeper" not in str(top.get("/view")) + str(top.story())
    assert [seat["id"] for seat in top.get()["seats"] if seat["role"] == "gm"] == [wren.id]


def test_only_the_hosts_key_opens_any_table_and_loopback_alone_does_not(served, top):
    browser = served.browser()
    browser.get("/host/a-guess")
    assert browser.post(f"/host/tables/{top.table}").status_code == 404
    assert top.table in browser.get(f"/host/{served.site.host_key}").text
    assert 'data-role="gm"' in browser.post(f"/host/tables/{top.table}").text


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("127.0.0.1", 200), ("[::1]:80", 200), ("other.test", 400), ("[", 400)],
)
def test_the_host_header_is_checked(served, host, status):
    assert served.browser().get("/healthz", headers={"host": host}).status_code == status


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://localhost:9", ""])
def test_another_site_cannot_use_a_seats_cookie(top, origin):
    browser = top.browser()
    browser.headers["origin"] = origin
    assert browser.post(f"/api/tables/{top.table}/chat", json={"text": "hi"}).status_code == 403
    with pytest.raises(WebSocketDisconnect), top.socket(browser):
        pass


def test_a_public_url_sets_the_host_the_links_and_secure_cookies(tmp_path):
    served = Served(tmp_path / "t.db", public_url="https://games.test")
    public = served.browser("https://games.test")
    started = public.post(
        "/tables", data={"game": "sapphics"}, headers={"origin": "https://games.test"}
    )
    assert "Secure" in started.headers["set-cookie"]
    access = served.browser().post("/api/tables", json={"game": "sapphics"}).json()
    assert access["link"].startswith("https://games.test/seat/")
    served.close()


def test_every_answer_carries_a_strict_content_security_policy(served, top):
    for path in ("/", f"/t/{top.table}", "/odds", "/static/js/table.js", "/nowhere"):
        policy = top.browser().get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_users_text_stays_text_outside_the_game_too(served):
    markup = '<i x="1">'
    top = served.start(name=markup)
    player = top.invite(markup)
    player.do("POST", "/chat", text=f"/roll d6 # {markup}")
    note = player.do("POST", "/notes", audience="shared", title=markup, text=f"</textarea>{markup}")
    player.do("POST", "/safety/boundaries", kind="line", topic=markup)
    browser = player.browser()
    paths = ("/", f"/t/{top.table}", f"/seat/{player.token}", f"/odds?q={markup}&q=d6 %23 {markup}")
    pages = [browser.get(path).text for path in (*paths, f"/join/{top.get()['invites']['player']}")]
    with top.socket() as socket:
        socket.receive_json()
        for screen in ("index", f"page:{note['id']}", f"edit:{note['id']}"):
            socket.send_json({"journal": screen})
            pages.append(socket.receive_json()["journal"])
        for panel in ("seats", "safety", "more"):
            socket.send_json({"panel": panel})
            pages.append(socket.receive_json()["panel"])
    for page in pages:
        assert markup not in page
        assert "&lt;i x=" in page


def test_a_name_that_is_taken_is_refused_on_the_invitation_itself(served, top, wren):
    answer = served.browser().post(f"/join/{top.get()['invites']['player']}", data={"name": "top"})
    assert "already called top" in answer.text
    assert 'value="top"' in answer.text
    assert "already called" in wren.refused("PATCH", f"/seats/{wren.id}", name="Marisol")
    top.invite("Ada")
    assert wren.story()[-1] == "Ada takes a seat."

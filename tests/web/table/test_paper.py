"""What printed sheets hold, and for whom."""

import re

import pytest

from tableside import registry
from tableside.engine import Text
from tableside.forecast.bots import RandomBot

MARKUP = '<i x="1">'


def printed(seat, what="sheets", **query):
    return seat.browser().get(f"/t/{seat.table}/print/{what}", params=query)


def names_on(answer):
    return re.findall(r"<h1>(.*?)</h1>", answer.text)


@pytest.mark.parametrize("key", registry.installed())
def test_a_blank_sheet_and_a_crib_need_no_table(served, key):
    browser, game = served.browser(), registry.game(key)
    home = browser.get("/").text
    for what, holds in (("blank", "Campaign"), ("crib", f"The {game.gm_title}’s crib")):
        assert f'href="/games/{key}/print/{what}"' in home
        assert holds in browser.get(f"/games/{key}/print/{what}").text
    assert ".title" in browser.get(f"/games/{key}/print.css").text


@pytest.mark.parametrize("key", registry.installed())
def test_every_sheet_that_play_reaches_prints_and_users_text_stays_text(served, key):
    gm = served.demo(key)["gm"]
    live, browser = gm.live, gm.browser()
    bot = RandomBot(live.table, 2)
    for turn in range(1, 61):
        seat, payload = bot.choose()
        asks = live.table.offers(seat).accept(payload).offer.asks
        bot.play(seat, payload | {a.name: f"{MARKUP}{turn}" for a in asks if isinstance(a, Text)})
        for who in live.table.state.characters if turn == 60 else ():
            answer = browser.get(f"/t/{gm.table}/print/sheets", params={"who": who, "secrets": 1})
            assert len(names_on(answer)) == 1
            assert MARKUP not in answer.text
            assert " style=" not in answer.text


def test_a_player_prints_their_own_sheet_and_the_gm_the_partys(top, marisol):
    assert names_on(printed(marisol)) == ["Marisol"]
    assert sorted(names_on(printed(top))) == ["Marisol", "Vesper", "Wren"]
    assert names_on(printed(top.invite("Watcher", "spectator"))) == names_on(printed(top))


def test_secrets_are_printed_only_for_a_gm_who_asks(served):
    seats = served.demo("humanity-blessed")
    gm, pip = seats["gm"], seats["Pip"]
    npc = next(each for each in gm.live.table.state.cast if each.is_npc)
    npc.motive = "Wants the bell"
    gm.live.notes.describe(gm.live.table.gm, npc.id, "secrets", "Is the thief", "")
    gm.live.notes.describe(gm.live.table.gm, npc.id, "about", "Wears green", "")
    assert "Wants the bell" not in printed(gm, who=npc.id).text
    gm.move("open_sheet", who=npc.id, on=True)
    for seat, asks, sees in ((gm, 1, True), (gm, 0, False), (pip, 1, False), (pip, 0, False)):
        text = printed(seat, who=npc.id, secrets=asks).text
        assert "Wears green" in text
        for secret in ("Wants the bell", "Is the thief", "eyes only"):
            assert (secret in text) == sees


def test_a_hidden_draft_looks_to_a_player_like_nobody(top, marisol):
    draft = top.live.table.state.character(top.character("Odile")["id"])
    draft.hidden = True
    assert "eyes only" in printed(top, who=draft.id).text
    hidden, absent = printed(marisol, who=draft.id), printed(marisol, who="nobody")
    assert hidden.is_client_error
    assert (hidden.status_code, hidden.text) == (absent.status_code, absent.text)
    for seat in (marisol, top):
        assert "Odile" not in printed(seat, who=top.character("Marisol")["id"]).text


def test_a_stranger_prints_nothing_of_a_table(served, top):
    for what in ("sheets", "blank", "crib"):
        assert served.browser().get(f"/t/{top.table}/print/{what}").status_code == 404
    assert served.browser().get("/games/chess/print/blank").status_code == 404


def test_a_tables_blank_sheet_and_crib_follow_its_setting_and_house_rules(served):
    gm = served.demo("script")["gm"]
    assert "Gunplay" in printed(gm, "blank").text
    assert "Gunplay" not in served.browser().get("/games/script/print/blank").text
    rule = next(it for it in gm.live.game.house_rules if not gm.live.table.state.switched(it.key))
    assert f"<b>{rule.title}.</b>" not in printed(gm, "crib").text
    gm.move("set_house_rule", rule=rule.key, on=True)
    assert f"<b>{rule.title}.</b>" in printed(gm, "crib").text


def test_a_table_with_no_characters_offers_a_blank_sheet(served):
    gm = served.start()
    assert f'href="/t/{gm.table}/print/blank?seat={gm.id}"' in printed(gm).text

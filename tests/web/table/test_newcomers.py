"""What a newcomer is shown, where it was once missing or misleading."""

import re

from tableside.games.humanity_blessed.model.catalogue import CATALOGUE
from tableside.service.bots.bots import Bots
from tests.support.adventures import SMALL, add, start, take


def page_of(seat):
    return " ".join(seat.browser().get(f"/t/{seat.table}").text.split())


def seed_of(gm, name):
    return gm.live.faces.look(gm.live.table.state, gm.character(name)["id"]).seed


def with_the_bell(served):
    gm = served.start("fast")
    add(gm, SMALL)
    for name in ("Zoë", "Bo"):
        gm.invite(name).do("POST", "/adventure/heroes", name=name)
    take(gm, "The gate")
    return gm


def test_copies_of_an_npc_share_its_face(served):
    gm = with_the_bell(served)
    gm.move("copy_foe", who=gm.character("Rat")["id"], count=2)
    rats = [it.name for it in gm.live.table.state.characters.values() if "Rat" in it.name]
    assert len(rats) > 3 and len({seed_of(gm, name) for name in rats}) == 1


def test_a_disguise_that_has_come_off_says_who_it_was(served):
    gm = with_the_bell(served)
    guise = gm.character("A beggar")["id"]
    onlooker = gm.invite("Cy")
    assert not onlooker.character("A beggar")["unmasked_as"]
    take(gm, "Knock")
    view = gm.live.table.view(gm.live.table.seats[onlooker.id])
    assert view.name(view.character(guise).unmasked_as) == "The Abbot"


def test_the_tv_shows_a_handout_until_dice_are_thrown(served):
    gm = with_the_bell(served)
    tv = re.search("/tv/.*", gm.do("POST", "/tv")["link"])[0]
    letter = gm.live.adventure.run.pages["Letter"]
    gm.do("PUT", f"/notes/{letter}/handout", to=[gm.invite("Cy").id])
    assert "Dear Abbot" not in served.browser().get(tv).text
    gm.do("PUT", f"/notes/{letter}/handout", to=["everyone"])
    assert "Dear Abbot" in served.browser().get(tv).text
    gm.do("POST", "/chat", text="/roll 2d6")
    assert "Dear Abbot" not in served.browser().get(tv).text


def test_a_player_is_not_asked_to_remake_an_adventures_world(served):
    me = start(served, game="sapphics", adventure="everyone-here-has-dated-ilinca", no_gm=True)
    page = page_of(me)
    assert "Dramedy" in page and ">Reroll" not in page and "pick_world" not in page


def test_a_duellist_is_offered_no_attack_out_of_turn(served):
    gm = served.start("script")
    players = [gm.invite(name) for name in ("Ana", "Bo")]
    for player, card in zip(players, gm.live.game.ready_made, strict=False):
        player.move(card.payload["move"], **card.payload)
    first, second = gm.live.table.state.characters
    gm.move("start_duel", first=first, second=second)
    duels = [page_of(it).split('aria-label="Duel"')[1].split("To win,")[0] for it in players]
    assert "Attack" in duels[0] and "ttack" not in duels[1] and "Waiting for" in duels[1]


def endeavor(served, kind):
    me = start(served, game="humanity-blessed", no_gm=True)
    me.move("take_ready_made", name="Pip")
    table, pip = me.live.table, me.character("Pip")["id"]
    with me.live.changing():
        table.play(table.gm, "add_foe", scene="", name="Rival", hidden=False)
        foes = [it.id for it in table.state.cast if it.is_npc and kind == "clash"]
        table.play(table.gm, "start_endeavor", kind=kind, party=[pip], foes=foes)
    return me, table, pip


def test_a_summon_has_one_stat_button_and_does_not_attack_its_own(served):
    me, table, pip = endeavor(served, "clash")
    offers = table.offers(table.seats[me.id])
    own = [it.id for it in table.state.characters.values() if it.summoner == pip]
    asks = {it.name: it for it in offers.one("bid", who=own[0]).asks}
    assert [it.rare for it in asks["stat"].options] == [False, *[True] * 6]
    assert asks["against"].values[1:] and not {pip, *own} & set(asks["against"].values)
    assert "Ember and Thistle have answered your call" in page_of(me)


def test_with_no_gm_a_stock_glimmer_has_contents(served):
    me, table, pip = endeavor(served, "discovery")
    assert CATALOGUE.finds.keys() == {it for names in CATALOGUE.glimmers.values() for it in names}
    table.reseed(1)
    with me.live.changing():
        for _ in range(100):
            if table.state.board.token(pip).finds:
                break
            assert Bots(table, table.seats).step()
    assert set(CATALOGUE.finds.values()) & set(me.story())


def test_a_focal_check_says_what_is_at_stake_and_what_help_buys(served):
    me, table, pip = endeavor(served, "discovery")
    with me.live.changing():
        table.play(table.gm, "correct_pool", who=pip, counts={"2": 1, "3": 1, "5": 1})
    me.next_faces(2)
    me.move("bid", **me.offer("bid")["subject"], stat="hurt")
    for _ in range(6):
        if "Chance to succeed" in (page := page_of(me)):
            break
        with me.live.changing():
            window = next(iter(table.state.windows()))
            table.play(table.gm, "close", window=window.id)
    assert "What you won by leading is safe. Succeed, and you gain" in page
    assert re.search(r"Add a die that averages \d.{0,40}Chance to succeed: 0% → \d+%\.", page)
    assert "Costs 2 of your 3 Blessings." in page

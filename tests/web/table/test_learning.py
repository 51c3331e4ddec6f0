"""Terms, hints, missing moves and ready-made cards, in every game."""

import importlib
import re

import pytest

from tableside import registry
from tableside.engine import Table
from tableside.engine.hints import Hints
from tableside.engine.reference import read_topics
from tableside.engine.terms import read_terms
from tableside.forecast.bots import RandomBot
from tableside.web.site import Connection
from tableside.web.table.learning import LearningView
from tableside.web.table.page import Page
from tests.support.casts import seat_cast
from tests.support.plugin import EXAMPLE

every_game = pytest.mark.parametrize("game", registry.games(), ids=lambda it: it.key)


def page_of(seat):
    own = seat.live.table.seats[seat.id]
    return Page(Connection(seat.live, own, [own], ""), "http://localhost")


def why(seat, move, **fields):
    answer = seat.browser().post(f"/t/{seat.table}/why", json={"move": move, "fields": fields})
    return answer.json().get("reason") or answer.json()["error"]


@every_game
def test_every_term_is_explained_briefly_and_links_to_a_topic_that_exists(game):
    own = [term for term in game.terms if term.topic]
    assert len(own) > 35
    assert {term.topic for term in own} <= set(game.reference)
    assert [term.name for term in game.terms if not 15 < len(term.meaning) < 220] == []


@pytest.mark.parametrize(
    ("key", "name", "meaning"),
    [
        ("fast", "Bow or Crossbow", "+2d6"),
        ("fast", "Telepathy", "thoughts"),
        ("six-hs", "Armored Skin", "Protection +2"),
        ("humanity-blessed", "Survival Instinct", "Hurry"),
    ],
)
def test_abilities_and_gear_are_terms(key, name, meaning):
    assert meaning in next(it.meaning for it in registry.game(key).terms if it.name == name)


def test_a_game_with_no_glossary_has_its_topics_for_terms(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    importlib.import_module("last_lantern")
    topics = read_topics("## Oil {#oil}\n\nIt **burns**. It runs\nout. Then it is dark.")
    assert read_terms("last_lantern", topics)[0][:3] == ("Oil", "It burns. It runs out.", "oil")


@every_game
def test_hints_name_stages_and_moves_that_exist(game):
    kinds = {it.model_fields["kind"].default for it in game.stages if "kind" in it.model_fields}
    if game.key == "humanity-blessed":
        agenda = importlib.import_module(f"{game.package}.rules.endeavors.agenda")
        kinds |= set(agenda._ROUTINES)
    assert game.hints.stages
    assert set(game.hints.stages) <= kinds
    assert {*game.hints.moves, *game.hints.sought} <= set(game.moves_by_slug)


def test_the_guide_is_fetched_apart_from_the_page_and_cached(served):
    first = served.browser().get("/games/sapphics/guide.json")
    assert "picking" in first.json()["hints"]["stages"]
    assert "Your lowest die" in first.text
    assert "Your lowest die" not in "".join(page_of(served.demo()["Wren"]).regions().values())
    again = {"if-none-match": first.headers["etag"]}
    assert served.browser().get("/games/sapphics/guide.json", headers=again).status_code == 304


@every_game
def test_a_sought_move_is_either_on_offer_or_explained_from_the_view_alone(game):
    table = Table(game, seed=1)
    table.add_seat("The GM", "gm")
    seat_cast(table)
    bot, told = RandomBot(table, 1), set()
    for _ in range(40):
        bot.move()
        hidden = [it.name for it in table.state.characters.values() if it.hidden]
        for seat in [it for it in table.seats.values() if it.characters][:2]:
            view, offers, who = table.view(seat), table.offers(seat), seat.characters[0]
            learning = LearningView(game, view, offers)
            missing = dict(learning.missing(who))
            for move, sought in game.hints.sought.items():
                offered = offers.one(
                    move, **({sought.by: who} if sought.by and not sought.at else {})
                )
                assert sought.at or (sought.label in missing) == (offered is None)
            at_faces = [it for each in view.cast for it in learning.missing_at(each.id, who, ())]
            reasons = {*missing.values(), *(it.reason for it in at_faces)}
            known = {it.name for it in view.characters.values()}
            assert not [it for it in hidden if it not in known and it in " ".join(reasons)]
            told |= reasons
    stock = {text for it in game.hints.sought.values() for text in (it.needs, it.aims)}
    assert len(told - stock) > 2  # the guards' own


def test_a_missing_move_says_why_on_the_sheet_the_bar_and_a_face(served):
    seats = served.demo()
    top, wren = seats["gm"], seats["Wren"]
    who, (scene,) = wren.character("Wren")["id"], top.live.table.state.scenes
    others = [it for it in top.live.table.state.scenes[scene].present if it != who]
    top.move("set_present", scene=scene, present=others)
    page, reason = page_of(wren), "Wren is not in a scene."
    assert reason in page.region("quick")
    assert reason in page.render("panels/face.html", subject=others[0])
    assert reason in page.render("panels/why.html", subject=who)
    assert page.region("side").count("data-why") >= 4
    assert why(wren, "start_roll", who=who, stat="smart") == reason
    assert why(wren, "start_scene") == "Only the Top can do that."
    assert why(wren, "start_roll", who=[who], nonsense=1)
    assert "no move called" in why(wren, "fly")


def test_asking_why_tells_a_hidden_character_from_nobody_in_no_way(served):
    seats = served.demo("fast")
    lord = seats["gm"].character("Vampire Lord")["id"]
    assert why(seats["Robin"], "attack", who=lord) == why(seats["Robin"], "attack", who="nobody")


@every_game
def test_each_of_six_cards_is_played_in_one_tap_and_keeps_its_face(served, game):
    gm = served.start(game.key)
    pia = gm.invite("Pia")
    cards = page_of(pia).learning.ready_cards()
    assert len(cards) >= 6
    assert len(re.findall('class="ready-card" data-move=', page_of(pia).region("board"))) == len(
        cards
    )
    for card, offer, face_url in cards:
        assert all((card.concept, card.hook, card.good_at))
        pia.move(offer.move, **offer.subject)
        who = pia.character(card.name)["id"]
        assert pia.live.table.seats[pia.id].plays(who)
        assert (
            served.browser().get(face_url).content
            == pia.ask("GET", f"/characters/{who}/face").content
        )
    assert page_of(pia).learning.ready_cards() == []


def test_fasts_legends_come_with_gear_that_suits_them(served):
    pia = served.start("fast").invite("Pia")
    for card in registry.game("fast").ready_made:
        pia.move("add", entry=card.name, hidden=False)
    cast = {it.name: it for it in pia.live.table.state.cast}
    assert "bow" in [item.gear for item in cast["Robin Hood"].items]
    assert all(it.items and it.spare_dice >= 0 for it in cast.values())


@pytest.mark.parametrize(
    ("key", "move", "name", "cost"),
    [
        ("six-hs", "build_character", "Blessed by Luck", "2 Blessings a use"),
        ("humanity-blessed", "build_character", "Fearless Resolve", "Once per session"),
        ("script", "build_character", "Fast on your feet", "an inch"),
        ("fast", "take_gear", "Sniper Rifle", "+3d6"),
    ],
)
def test_a_builders_lists_can_be_searched_and_compared(served, key, move, name, cost):
    page = page_of(served.demo(key)["gm"])
    form = page.render("form.html", form=page.form(page.offers.one(move)))
    row = next(it for it in form.split("data-option") if f"<b>{name}</b>" in it)
    assert "data-search" in form
    assert cost in row
    assert f'aria-label="Compare {name}"' in row


def test_a_game_that_says_nothing_still_has_cards_and_reasons(served, monkeypatch):
    wren = served.demo()["Wren"]
    monkeypatch.setattr(wren.live.game, "hints", Hints())
    monkeypatch.setattr(wren.live.game, "ready_made", [])
    learning = page_of(wren).learning
    assert learning.ready_cards()[0].card.hook == "Hedge witch with a grudge"
    missing = learning.missing(wren.character("Wren")["id"])
    assert ("Reevaluate overwhelmed", "Wren owes no re-evaluation.") in missing


def test_take_back_names_the_move_and_what_came_of_it(served):
    pia = served.start("six-hs").invite("Pia")
    pia.move("take_ready_made", name="Gus")
    assert "Take back “Gus” · Gus joins the story.<" in page_of(pia).region("speak")
    pia.move("start_check", who=pia.character("Gus")["id"], stat="home")
    served.restart()
    assert "Take back “Home Check”<" in page_of(pia).region("speak")

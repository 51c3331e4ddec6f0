"""What every installed game must do, shown by a seeded random bot."""

import importlib
import json
import re
from dataclasses import asdict
from functools import partial
from itertools import product
from random import Random

import pytest

from tableside import FacesWanted, Refused, Table, registry
from tableside.engine import Entry, Text
from tableside.forecast.bots import RandomBot
from tests.support.casts import cast_table

MOVES = 120
JUNK = ["no-such-thing", -1, 10**30, None, [], {"x": [1]}, True, 1.5]
pytestmark = pytest.mark.slow


@pytest.fixture(params=registry.installed())
def key(request):
    return request.param


@pytest.fixture(params=["new", "demo"])
def start(request, key):
    def table_and_bot(seed):
        table = (cast_table if request.param == "demo" else Table)(key, seed=seed)
        if request.param == "new":
            table.add_seat("Ada")
            table.add_seat("Bo")
        table.add_seat("Watcher", "spectator")
        return table, RandomBot(table, seed)

    return table_and_bot


def twin(table):
    """Another table with the same seats and an equal state."""
    journal = type(table.journal)()
    opening = Entry(number=0, seat="", key="", summary="")
    journal.append(opening, table.game.save(table.state), None)
    seats = [seat.model_copy(deep=True) for seat in table.seats.values()]
    return Table.__base__(table.game, journal=journal, seats=seats, seed=0)


def test_every_offer_is_accepted_with_its_defaults_and_with_random_answers(start):
    table, bot = start(1)
    random = Random(1)
    for turn in range(MOVES):
        bot.move()
        if turn % 40:
            continue
        for seat in table.seats.values():
            offers = table.offers(seat)
            for move in table.game.moves_by_slug:
                found = offers.all(move)
                for offer in random.sample(found, min(2, len(found))):
                    preview = offers.preview(offer.payload)
                    payloads = [offers.sample(offer.payload, random).payload]
                    if not any(
                        isinstance(ask, Text) and ask.required for ask in preview.offer.asks
                    ):
                        payloads.append(offer.payload)
                    for payload in payloads:
                        assert all(0 <= chance <= 1 for chance in offers.odds(payload).values())
                        other = twin(table)
                        assert other.submit(other.seats[seat.id], payload).move["move"] == move


def refuses_what_is_not_offered(table, payloads, random):
    """Returns how many of them it refused."""
    before, refusals = (table.game.save(table.state), table.head), 0
    for payload in payloads:
        seat = random.choice(list(table.seats.values()))
        offered = table.offers(seat).all(payload["move"])
        if not any(offer.payload.items() <= payload.items() for offer in offered):
            with pytest.raises(Refused):
                table.submit(seat, payload, key="refused")
            refusals += 1
    assert (table.game.save(table.state), table.head) == before
    return refusals


def whoever_is_waited_for_can_answer(table):
    for window in table.state.windows():
        for who in window.waiting(table.state):
            names = (window.id, window.subject)
            offers = table.offers(table.answering_seat(who))
            assert any(value in names for offer in offers for value in offer.subject.values())


def the_gm_can_close_every_window(table):
    for _ in range(500):
        if window := next(iter(table.state.windows()), None):
            table.play(table.gm, "close", window=window.id)
    assert not list(table.state.windows())


def test_a_table_never_sticks_takes_only_what_it_offers_and_plays_the_same_reloaded(start):
    (kept, kept_bot), (table, bot) = start(5), start(5)
    seen, rules, random, refusals = [], set(), Random(2), 0
    for turn in range(MOVES):
        entry = bot.move()
        assert entry == kept_bot.move()
        table.state = table.game.load(table.game.save(table.state))
        assert table.game.save(table.state) == kept.game.save(kept.state)
        seen.append(entry.move)
        assert all(line.roll and line.roll.title for line in entry.lines if line.outcome)
        rules |= {line.rule for line in entry.lines if line.rule}
        refusals += refuses_what_is_not_offered(table, random.choices(seen, k=3), random)
        whoever_is_waited_for_can_answer(table)
        if turn % 10 == 0:
            the_gm_can_close_every_window(twin(table))
    assert refusals > MOVES / 2
    assert set() < rules <= set(table.game.reference)


def test_junk_in_any_field_is_refused_or_played_but_never_crashes(key):
    table = cast_table(key, seed=3)
    bot, refusals = RandomBot(table, 3), 0
    for _ in range(40):
        (seat, payload), other = bot.choose(), twin(table)
        for field, junk in product(payload, JUNK):
            try:
                other.submit(other.seats[seat.id], {**payload, field: junk})
                other = twin(table)
            except Refused:
                refusals += 1
        bot.play(seat, payload)
    assert refusals >= 40 * len(JUNK)


def what_is_seen(table, seat):
    offers = table.offers(seat)
    listed = [asdict(offer) | {"odds": offers.odds(offer.payload)} for offer in offers]
    view = table.view(seat)
    waiting = [window.waiting(view) for window in view.windows()]
    return view.model_dump_json(), json.dumps(listed, default=str), waiting


def change_the_secrets(table):
    """Drop every draft, and let the game's own tests change whatever else it hides."""
    state = table.state
    for who in [each.id for each in state.characters.values() if each.hidden]:
        state.forget(who)
    state.scenes = {it.id: it.model_copy(update={"cues": {}}) for it in state.open_scenes}
    state.kept_foes = {}
    package = table.game.package.rpartition(".")[2]
    support = importlib.import_module(f"tests.games.{package}.support")
    support.change_the_secrets(state)
    played = {who for seat in table.seats.values() for who in seat.characters}
    for who, each in state.characters.items():
        if state.is_closed(who) and not (each.lines_open or who in played):
            support.change_a_closed_sheet(each)


def test_states_that_differ_only_in_secrets_look_the_same_to_a_player(start):
    table, bot = start(6)
    differed = 0
    for turn in range(MOVES):
        entry = bot.move()
        hidden = [each for each in table.state.characters.values() if each.hidden]
        public = {each.name for each in table.state.characters.values() if not each.hidden}
        watcher = list(table.seats.values())[-1]
        told = " ".join(line.text for line in entry.lines if line.reaches(watcher))
        for each in hidden:
            if not any(each.name in name for name in public):
                assert not re.search(rf"\b{re.escape(each.name)}\b", told)
        if turn % 15 == 14:
            other = twin(table)
            change_the_secrets(other)
            differed += other.game.save(other.state) != table.game.save(table.state)
            for seat in table.seats.values():
                if not seat.is_gm:
                    assert what_is_seen(table, seat) == what_is_seen(other, seat)
    assert differed


def test_what_the_gm_does_to_hidden_things_is_not_announced(key):
    table = cast_table(key, seed=8)
    bot, random, tried = RandomBot(table, 8), Random(8), 0
    for turn in range(MOVES):
        bot.move()
        if turn % 60:
            continue
        table.play(table.gm, "draft_scene", title="Later")
        for offer in table.offers(table.gm).all("recruit", scene=list(table.state.scenes)[-1]):
            table.submit(table.gm, table.offers(table.gm).sample(offer.payload, random).payload)
        things = [*table.state.characters.values(), *table.state.scenes.values()]
        hidden, offers = [each.id for each in things if each.hidden], table.offers(table.gm)
        for offer in offers:
            shows = "reveal" in offer.move or offer.move == "bring_on"
            if not shows and any(it in hidden for it in offer.subject.values()):
                other = twin(table)
                entry = other.submit(other.gm, offers.sample(offer.payload, random).payload)
                assert entry.secret, (entry.move, [line.text for line in entry.lines])
                tried += 1
    assert tried


def lines_with_dice(key, face_of):
    """From a game in which every throw is asked for, and the table is loaded afresh each move."""
    table = cast_table(key, seed=9)
    bot, lines = RandomBot(table, 9), []
    while window := next(iter(table.state.windows()), None):
        table.play(table.gm, "close", window=window.id)
    table.state.house_rules = []
    for _ in range(MOVES):
        seat, payload = bot.choose()
        if payload.get("rule") == "no-real-dice":
            continue
        attempt = partial(table.submit, seat, payload, faces=[])
        while True:
            try:
                lines += attempt().lines
                break
            except FacesWanted as wanted:
                attempt = partial(table.type_faces, seat, [face_of(die) for die in wanted.dice])
        table.state = table.game.load(table.game.save(table.state))
    return [line for line in lines if any(line.dice) and not line.audience]


def test_a_line_is_marked_real_dice_exactly_when_a_face_in_it_was_typed(key):
    random = Random(9)
    typed = lines_with_dice(key, lambda die: random.randint(1, die.sides))
    blank = lines_with_dice(key, lambda die: None)
    assert len(typed) > 5 < len(blank)
    assert [line.text for line in typed if not line.by_hand] == []
    assert [line.text for line in blank if line.by_hand] == []

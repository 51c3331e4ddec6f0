"""Every installed adventure is walked to its endings, and players are sent nothing unrevealed."""

import json

import pytest

from tableside.files import write_table
from tableside.files.adventures.library import folders, installed_adventure
from tableside.files.pages.hidden import hidden
from tableside.service.adventures.checking import check_adventure, scratch_tables
from tableside.service.maps.sight import Sight
from tableside.service.transfer.exports import export_table


def sent_to_a_player(live):
    seat = next(seat for seat in live.table.seats.values() if not seat.is_gm)
    view = live.table.view(seat)
    maps = [live.maps[scene] for scene in view.scenes if scene in live.maps]
    return repr(
        [
            view.model_dump_json(),
            [note.id for note in live.notes.seen_by(seat)],
            [clock.id for clock in live.clocks.seen_by(seat)],
            [list(Sight(each, seat, view, live.table).tokens) for each in maps],
        ]
    )


def unrevealed(live):
    """Worked out from the steps that were taken, and not from what the table calls hidden."""
    progress, outline = live.adventure, live.adventure.outline
    played = progress.position.played
    scenes = [outline.scenes[at] for at in played]
    done = [it for place, it in outline.effects() if place[0] != "scenes" or place[1] in played]
    met = repr([(scene.cast, scene.offstage) for scene in scenes] + done)
    yield from (it for at, it in enumerate(progress.run.scenes) if at not in played)
    for kind, things in (("character", outline.cast), ("clock", outline.clocks)):
        unmet = (each.name for each in things if repr(each.name)[1:-1] not in met)
        yield from (progress.id_of(kind, name) for name in unmet)
    given = {title for each in done for title in each.give}
    yield from (page for title, page in progress.run.pages.items() if title not in given)


@pytest.mark.slow
@pytest.mark.parametrize("key", folders())
def test_every_route_reaches_an_ending_and_shows_players_nothing_unrevealed(key):
    adventure, endings, secrets = installed_adventure(key), set(), {}
    outline = adventure.outline

    def watch(live):
        sent, state = sent_to_a_player(live), live.table.state
        offstage = [it.id for it in state.characters.values() if it.hidden]
        scene = live.adventure.position.scene
        if scene not in secrets:
            secrets[scene] = list(unrevealed(live))
        assert not [it for it in (*secrets[scene], *offstage) if it in sent]
        if ending := live.adventure.position.ending:
            secrets.clear()
            if ending not in endings:
                check_the_export(live)
            endings.add(ending)

    def check_the_export(live):
        player = next(seat for seat in live.table.seats.values() if not seat.is_gm)
        whole = str(json.loads(write_table(export_table(live, player, pictures=False))))
        notes = [it for npc in outline.cast for it in (npc.wants, npc.secret) if len(it) > 30]
        notes += [it.tell for it in outline.endings if it.name != live.adventure.position.ending]
        notes += [page.text[:80] for page in adventure.pages.values() if hidden(page.text)]
        assert not [it for it in notes if it and it.split("\n")[0] in whole]

    with scratch_tables() as tables:
        checked = check_adventure(adventure, tables, watch)
    assert checked.remarks == []
    assert endings == {each.name for each in outline.endings}


@pytest.mark.parametrize("key", folders())
def test_it_is_a_whole_one_shot(key):
    adventure = installed_adventure(key)
    outline, pages = adventure.outline, adventure.pages.values()
    assert 4 <= len(outline.scenes) <= 6
    assert {page.scene for page in pages} >= {scene.title for scene in outline.scenes}
    assert sum(len(page.text.split()) for page in pages) >= 1500
    assert "Start here" in [page.title for page in pages]
    assert len(outline.heroes) >= 5 and len(outline.endings) >= 2
    assert outline.pitch and outline.content and outline.clocks and outline.tables
    assert any(each.give for _, each in outline.effects())
    assert any(scene.encounters for scene in outline.scenes)

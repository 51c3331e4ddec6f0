"""Scenes, sessions, drafts, retiring, and who may act for whom."""


def test_a_new_scene_ends_the_last_and_first_says_what_will_expire(table):
    table.overwhelm_marisol()
    (offer,) = table.offers(table.gm, "start_scene")
    assert offer.hint == "Marisol will no longer be Overwhelmed."
    table.open_scene("Morning", "Marisol")
    assert [scene.heading for scene in table.state.open_scenes] == ["Scene 2 · Morning"]
    assert not table.is_overwhelmed("Marisol")


def test_ending_one_parallel_scene_leaves_the_other_as_it_is(table):
    table.overwhelm_marisol()
    table.open_scene("Meanwhile", "Wren", alongside=True)
    table.top("end_scene", scene=table.scene("Meanwhile").id)
    assert [scene.title for scene in table.state.open_scenes] == ["The diner"]
    assert table.is_overwhelmed("Marisol")


def test_a_scene_outlasts_its_session_and_a_new_scene_starts_the_next(table):
    assert (table.state.session, table.state.in_session) == (1, True)
    with table.refused("under way"):
        table.top("start_session")
    table.top("end_session")
    assert (len(table.state.open_scenes), table.state.in_session) == (1, False)
    table.open_scene("Next week")
    assert (table.state.session, table.state.in_session) == (2, True)


def test_a_drafted_scene_takes_no_number_until_it_opens_and_reveals_its_cast(table):
    wren = table.seat("Wren")
    table.add_doll("Zadie", hidden=True)
    assert table.open_scene("Zenith", "Zadie", hidden=True).secret
    table.open_scene("The mill")
    assert [scene.number for scene in table.table.view(wren).scenes.values()] == [2]
    table.top("reveal_scene", scene=table.scene("Zenith").id, alongside=False)
    view = table.table.view(wren)
    assert [scene.heading for scene in view.scenes.values()] == ["Scene 3 · Zenith"]
    assert table.id("Zadie") in view.characters


def test_only_a_draft_can_be_discarded_and_it_leaves_no_trace(table):
    with table.refused("Only a hidden draft"):
        table.act("Odile", "discard")
    seen = table.story(table.seat("Wren"))
    table.add_doll("Zadie", hidden=True)
    table.open_scene("Zenith", "Zadie", hidden=True)
    table.act("Zadie", "discard")
    assert table.present("Zenith") == []
    table.top("end_scene", scene=table.scene("Zenith").id)
    assert (len(table.state.scenes), table.story(table.seat("Wren"))) == (1, seen)


def test_a_retired_character_keeps_her_sheet_leaves_play_and_can_come_back(table):
    table.give_drive(Wren=3)
    table.act("Wren", "retire")
    assert "Wren" not in table.present()
    with table.refused("not in play"):
        table.start("Wren", "Marisol")
    table.act("Wren", "bring_back")
    assert (table["Wren"].in_play, table.drive("Wren")) == (True, (3,))


def test_nobody_retires_in_the_middle_of_a_roll(table):
    table.face_off()
    with table.refused("middle of a roll"):
        table.act("Vesper", "retire")


def test_a_borrower_answers_for_a_lent_character_but_cannot_retire_her(table):
    owner, borrower = table.seat("Vesper"), table.seat("Wren")
    owner.away = True
    borrower.borrowed.append(table.id("Vesper"))
    with table.refused("only lent to you"):
        table.play(borrower, "retire", who=table.id("Vesper"))
    roll = table.start("Marisol", "Vesper")
    assert table.waiting_for == ["Vesper"]
    table.play(borrower, "pick_pool", roll=roll, who=table.id("Vesper"), stat="strong")
    assert table.pool("Vesper") == [8, 4, 4]


def test_prompts_go_back_to_the_owner_while_the_borrower_is_away(table):
    owner, borrower = table.seat("Vesper"), table.seat("Wren")
    borrower.borrowed.append(table.id("Vesper"))
    assert table.seat("Vesper") is borrower
    borrower.away = True
    assert table.seat("Vesper") is owner


def test_the_gm_answers_for_anyone_and_a_player_for_nobody_else(table):
    pick = {"roll": table.start("Marisol", "Vesper"), "who": table.id("Vesper")}
    with table.refused("not yours"):
        table.play(table.seat("Marisol"), "pick_pool", **pick)
    table.top("pick_pool", **pick)
    assert table.waiting_for == ["Marisol"]


def test_a_spectator_sees_what_players_see_and_makes_no_move(table):
    watcher = table.table.add_seat("Watcher", "spectator")
    table.add_doll("Zadie", hidden=True)
    table.face_off()
    assert table.table.view(watcher) == table.table.view(table.seat("Wren"))
    assert "Zadie" not in table.story(watcher)
    assert list(table.table.offers(watcher)) == []
    with table.refused("Spectators watch"):
        table.play(watcher, "add_place", name="The mill")

"""A move happens once and whole, with the table's dice or real ones."""

import pytest

from tableside import FacesWanted, Refused
from tableside.dice.sources import GivenFaces
from tableside.engine import Choice, Option

FACES = [6, 3, 3, 5, 2, 2]
ROLL_TONE = {"move": "roll_world", "table": "tone"}


def test_a_resent_move_happens_once_and_returns_the_first_result(table):
    award = {"move": "award_drive", "who": table.id("Wren")}
    first = table.table.submit(table.gm, award, key="tap")
    assert table.table.submit(table.gm, award, key="tap") == first
    assert (table.drive("Wren"), table.table.head) == ((1,), first.number)


def test_two_seats_that_use_the_same_key_both_count(table):
    for name in ("Wren", "Vesper"):
        table.table.submit(table.seat(name), {"move": "add_place", "name": name}, key="tap")
    assert table.state.known_places() == ["Wren", "Vesper"]


def test_a_refused_move_does_not_use_up_its_key(table):
    with table.refused("cannot be empty"):
        table.table.submit(table.gm, {"move": "add_place", "name": " "}, key="tap")
    table.table.submit(table.gm, {"move": "add_place", "name": "The mill"}, key="tap")
    assert table.state.known_places() == ["The mill"]


def test_an_unknown_move_or_field_is_refused_by_name(table):
    with table.refused("no move called 'fly'"):
        table.top("fly")
    with table.refused("does not ask for 'colour'"):
        table.top("add_place", name="The mill", colour="red")


@pytest.fixture
def throw(table):
    """Marisol throws real dice: d10 d8 d4 against d8 d8 d4."""
    table.face_off()
    ready = {"move": "pass", "window": table.window.id, "who": table.id("Marisol")}
    return lambda faces: table.table.submit(table.seat("Marisol"), ready, faces=faces)


def type_in(table, faces):
    return table.table.type_faces(table.seat("Marisol"), faces)


def wanted(ask, *arguments):
    with pytest.raises(FacesWanted) as asked:
        ask(*arguments)
    return [die.sides for die in asked.value.dice]


def test_real_dice_are_asked_for_piecemeal_and_marked_as_real(table, throw):
    head = table.table.head
    assert wanted(throw, []) == [10, 8, 4, 8, 8, 4]
    assert wanted(type_in, table, [6, 3]) == [4, 8, 8, 4]
    assert (table.table.head, table.roll.verdict) == (head, None)
    entry = type_in(table, [3, 5, 2, 2])
    assert [face for _, face in entry.thrown] == FACES
    assert entry.lines[0].by_hand
    with table.refused("No move of yours is waiting"):
        type_in(table, [1])


def test_the_table_s_own_dice_are_not_marked_as_real(table):
    table.face_off()
    assert not table.passes("Marisol", FACES).lines[0].by_hand


@pytest.mark.parametrize("face", [0, 5, -1])
def test_a_face_that_the_die_lacks_is_refused_and_the_earlier_faces_are_kept(table, throw, face):
    wanted(throw, [6, 3])
    with table.refused(f"A d4 cannot show {face}"):
        type_in(table, [face, 5, 2, 2])
    assert [face for _, face in type_in(table, FACES[2:]).thrown] == FACES


@pytest.mark.parametrize("face", [2.5, "3", True])
def test_a_face_that_is_no_whole_number_is_refused(table, throw, face):
    with table.refused("A d10 cannot show"):
        throw([face, *FACES[1:]])


def test_too_many_faces_are_refused(table, throw):
    with table.refused("2 more faces than dice"):
        throw([*FACES, 1, 1])


def test_a_blank_leaves_that_die_to_the_table(table, throw):
    table.table.dice = GivenFaces([7])
    assert [face for _, face in throw([6, 3, 3, None, 2, 2]).thrown] == [6, 3, 3, 7, 2, 2]


def test_faces_typed_for_a_roll_that_has_since_changed_are_refused(table, throw):
    wanted(throw, [6, 3])
    table.give_drive(Vesper=1)
    table.raises("Vesper", "stat", 8)
    with table.refused("moved on"):
        type_in(table, FACES[2:])


def test_the_gm_can_turn_real_dice_off_even_mid_throw(table, throw):
    wanted(throw, [6])
    table.switch_on("no-real-dice")
    for typing in (lambda: throw(FACES), lambda: type_in(table, FACES[1:])):
        with table.refused("turned real dice off"):
            typing()
    assert table.passes("Marisol", FACES).thrown


def test_a_held_move_that_was_resent_with_its_faces_cannot_happen_again(table):
    with pytest.raises(FacesWanted):
        table.table.submit(table.gm, ROLL_TONE, key="tap", faces=[])
    table.table.submit(table.gm, ROLL_TONE, key="tap", faces=[4])
    with table.refused("No move of yours is waiting"):
        table.table.type_faces(table.gm, [1])


def test_when_the_journal_cannot_append_nothing_changes_and_a_retry_works(table, monkeypatch):
    live, seat = table.table, table.seat("Wren")
    table.play(seat, "add_place", name="The mill")
    before = live.game.save(live.state), live.head, table.story(), list(seat.characters)
    take = {"move": "take_ready_made", "name": "Dot"}

    def fail(*_):
        raise OSError("The disk is full.")

    with monkeypatch.context() as broken:
        broken.setattr(live.journal, "append", fail)
        for change in (
            lambda: live.submit(seat, take, key="tap"),
            lambda: table.correct("Wren", drive=9),
            lambda: live.undo.take_back(seat),
            lambda: live.undo.rewind(table.gm, 0),
        ):
            with pytest.raises(OSError, match="disk is full"):
                change()
            assert (live.game.save(live.state), live.head, table.story(), seat.characters) == before
    assert not live.undo.is_undone(live.head)
    live.submit(seat, take, key="tap")
    assert seat.plays(table.id("Dot"))


def test_a_move_that_fails_halfway_leaves_nothing_behind(table):
    table.top("correct", subject=table.id("Wren"), values={"drive": 2})
    with pytest.raises(Refused, match="just changed"):
        table.top(
            "correct",
            subject=table.id("Wren"),
            values={"name": "Robin", "drive": 5},
            was={"drive": 0},
        )
    assert table.drive("Wren") == (2,)  # and she is still called Wren


def test_a_refusal_quotes_an_option_that_holds_a_comma():
    ask = Choice("hazard", "Hazard", [Option(1, "A fall"), Option(2, "Fire, acid or lightning")])
    with pytest.raises(Refused, match="Choose A fall or “Fire, acid or lightning”"):
        ask.accept(3)

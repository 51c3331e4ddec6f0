"""Revealing, hiding, deleting and restoring notes."""

from tableside.service.journal.notes import DELETED_KEPT
from tableside.service.transfer.exports import export_table
from tests.support.pictures import upload


def titles(seat, path="/notes"):
    return [note["title"] for note in seat.get(path)]


def test_a_reveal_is_told_once_and_the_note_can_be_hidden_again(top, wren):
    note = f"/notes/{top.do('POST', '/notes', audience='gm', title='The will')['id']}"
    for _ in range(2):
        top.do("POST", f"{note}/share")
    assert wren.story().count("The Top reveals the page “The will”.") == 1
    assert "not yours to hide" in wren.refused("POST", f"{note}/hide")
    top.do("POST", f"{note}/hide")
    assert (titles(wren), wren.story()[-1]) == ([], "The Top hides the page “The will”.")
    assert top.get("/notes")[0]["audience"] == "gm"
    diary = f"/notes/{wren.do('POST', '/notes', audience='private')['id']}"
    wren.do("POST", f"{diary}/share")
    wren.do("POST", f"{diary}/hide")
    assert (titles(top), wren.get("/notes")[0]["audience"]) == (["The will"], "private")


def test_a_deleted_note_is_restored_whole_and_only_by_those_who_could_read_it(served, top, wren):
    clue, plot = (
        top.do("POST", "/notes", audience=audience, title=title, text="Words")
        for audience, title in (("shared", "Clue"), ("gm", "Plot"))
    )
    picture = f"/pictures/{upload(top, 'notes/' + clue['id']).json()['id']}"
    for note in (clue, plot):
        top.do("DELETE", f"/notes/{note['id']}")
    served.restart()
    assert (titles(top), titles(wren, "/deleted-notes")) == ([], ["Clue"])
    assert wren.ask("GET", picture).is_client_error
    assert [it.on for it in export_table(top.live).pictures] == [clue["id"]]
    assert "no such" in wren.refused("POST", f"/deleted-notes/{plot['id']}/restore")
    assert "Only its author" in wren.refused("DELETE", f"/deleted-notes/{clue['id']}")
    wren.do("POST", f"/deleted-notes/{clue['id']}/restore")
    assert (wren.get("/notes"), wren.ask("GET", picture).status_code) == ([clue], 200)
    top.do("DELETE", f"/deleted-notes/{plot['id']}")
    assert titles(top, "/deleted-notes") == []
    for number in range(DELETED_KEPT + 1):
        note = wren.do("POST", "/notes", audience="private", title=str(number))
        wren.do("DELETE", f"/notes/{note['id']}")
    assert titles(wren, "/deleted-notes") == [str(n + 1) for n in range(DELETED_KEPT)]


def test_an_edit_may_name_the_old_text_by_how_it_differs(wren):
    note = wren.do("POST", "/notes", audience="private", text="🦋 old end")
    path = f"/notes/{note['id']}/text"
    assert wren.ask("PUT", path, text="🦋 new end", was="odd", unchanged=[2, 4]).status_code == 409
    wren.do("PUT", path, text="🦋 new end", was="old", unchanged=[2, 4])
    assert wren.get("/notes")[0]["text"] == "🦋 new end"

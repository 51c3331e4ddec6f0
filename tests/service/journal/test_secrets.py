"""What is the GM's alone in a page stays on the server, and survives a player's edit."""

import pytest

from tableside.files.pages.hidden import public, with_hidden_parts
from tests.support.journal import all_that_is_sent, drawn, edit, send, text_of, write
from tests.support.pictures import picture as picture_bytes

INN = "The inn is warm.\n\n> [!secret]\n> The cook is a spy.\n\nThe beds are hard."


@pytest.mark.parametrize(
    "secret",
    [
        "> [!secret]\n> SPY",
        ">[!SECRET]- SPY\n> SPY",
        "> [!Secret|wide]+\n>\n> # SPY\n> ```\n> SPY\n> ```",
        "> [!secret]\nSPY runs on\n> SPY",
        "> [!secret]\n> SPY\nSPY runs on",
        "> [!secret]: http://spy.example/SPY",
        "> [!secret] a | SPY\n> --|--",
        "> [!secret] SPY\n> ===",
        "> [!read-aloud]\n> Rain.\n> [!secret]\n> SPY\n> [!note]\n> SPY",
        "> [!note]\n> > [!secret]\n> > SPY",
        "- A door\n\t> [!secret]\n\t> SPY",
        "1. > [!secret]\n   > SPY",
        "    > [!secret]\n    > SPY",
        "> [!secret]\r\n> SPY\r> SPY",
        "> [!secret] %% a\n\nb %% SPY",
        ">" * 30 + " [!secret] SPY",
        "A %%SPY%% door",
        "%%\nSPY\n\nSPY\n%%",
    ],
)
def test_a_secret_is_cut_however_it_is_written(secret):
    seen = public(f"---\nvillain: SPY\n---\nBefore\n\n{secret}\n\nAfter")
    assert "SPY" not in seen
    assert (seen[:6], seen[-5:]) == ("Before", "After")


def test_what_only_looks_like_a_secret_stays():
    text = "```\n> [!secret]\n%%\n```\n\n`%%` and [!secret]\n\n> A [!secret] door\n\n---\nA\n---\n"
    assert public(text) == text


def test_revealing_a_secret_and_hiding_it_again_changes_only_that_block(top, wren):
    page = write(top, "Inn", f"%%mine%%{INN}\n\n> [!secret]\n> So is the cat.", "shared")
    first, _ = top.get(f"/notes/{page}/callouts")
    path = f"/notes/{page}/callouts/{first['id']}"
    assert "Only the Top" in wren.refused("POST", f"{path}/reveal")
    with wren.socket() as socket:
        socket.receive_json()
        socket.send_json({"journal": f"page:{page}"})
        before = socket.receive_json()["journal"]
        for _ in range(2):
            top.do("POST", f"{path}/reveal")
        during = socket.receive_json()["journal"]
        top.do("POST", f"{path}/hide")
        assert socket.receive_json()["journal"] == before
    start, end = during.index("<blockquote>"), during.index("</blockquote>") + len("</blockquote>")
    assert during[:start] + during[end:] == before
    assert "The cook is a spy." in during[start:end]
    assert "So is the cat" not in during


def test_nothing_within_a_secret_leaks_sideways(top, wren):
    cellar, page = write(top, "Cellar", audience="shared"), write(top, "Inn", audience="shared")
    picture = send(top, "POST", f"/notes/{page}/pictures", content=picture_bytes()).json()
    secret = f"> [!secret]\n> ## Zebra plot\n> Under the [[Cellar]].\n> {picture['embed']}"
    edit(top, page, f"# One\n\n{secret}\n\n# Two\n\n# Three %%zebra%%")
    gone = write(top, "Gone", "> [!secret] zebra", "shared")
    top.do("DELETE", f"/notes/{gone}")
    mine, theirs = (all_that_is_sent(seat, ["three", "plot"]) for seat in (top, wren))
    for hidden in ("zebra", "under the", "linked from", picture["id"]):
        assert hidden in mine.lower()
        assert hidden not in theirs.lower()
    assert "Contents" in theirs
    assert wren.get("/search?q=zebra") == []
    assert wren.ask("GET", f"/pictures/{picture['id']}").status_code == 404
    assert "Zebra" not in top.browser().get(f"/t/{top.table}/journal/{page}/print").text
    top.do("POST", f"/notes/{page}/callouts/{top.get(f'/notes/{page}/callouts')[0]['id']}/reveal")
    assert wren.ask("GET", f"/pictures/{picture['id']}").status_code == 200
    assert "Linked from" in drawn(wren, f"page:{cellar}")


def test_a_players_edit_leaves_a_secret_whole_and_in_its_place(top, wren):
    page = write(top, "Inn", INN, "shared")
    assert text_of(wren, page) == "The inn is warm.\n\nThe beds are hard."
    edit(wren, page, "An inn, warm.\n\nThe beds are soft!")
    assert (
        text_of(top, page)
        == "An inn, warm.\n\n> [!secret]\n> The cook is a spy.\n\nThe beds are soft!"
    )
    for text in ("```\nAll code\n\nnow", "", "> A quote\n> goes on", "- a\n  - b"):
        edit(wren, page, text)
        assert text_of(wren, page) == text
        assert "> [!secret]\n> The cook is a spy.\n" in text_of(top, page)
    refusal = wren.refused("PUT", f"/notes/{page}/text", text="> [!secret] Mine", was=text)
    assert "only the Top can write a secret" in refusal
    diary = write(wren, "Diary", "> [!secret] Mine", "private")
    assert text_of(wren, diary) == "> [!secret] Mine"
    assert "only the Top" in wren.refused("POST", f"/notes/{diary}/share")


def test_a_player_who_takes_their_page_back_neither_reads_nor_destroys_its_secrets(top, wren):
    kept, torn = (write(wren, title, audience="shared") for title in ("Kept", "Torn"))
    picture = send(top, "POST", f"/notes/{kept}/pictures", content=picture_bytes()).json()
    text = INN.replace("spy.", f"spy. {picture['embed']}")
    for page in (kept, torn):
        edit(top, page, text)
    wren.do("POST", f"/notes/{kept}/hide")
    for path in ("notes", "deleted-notes"):
        wren.do("DELETE", f"/{path}/{torn}")
    sent = all_that_is_sent(wren)
    assert [it in sent for it in ("beds are hard", "a spy", picture["id"])] == [True, False, False]
    assert [(it["title"], it["text"]) for it in top.get("/notes")] == [
        ("Kept", text),
        ("Torn", text),
    ]
    assert top.ask("GET", f"/pictures/{picture['id']}").status_code == 200


def test_hidden_parts_keep_their_places_among_several_changes():
    whole = "---\ntags: a\n---\nA\n\nB %%why%% b\n\n> [!secret] S\n\nC\n\nD\n\n> [!secret] T"
    edited = public(whole).replace("A", "Aa").replace("D", "Dd") + "E"
    assert with_hidden_parts(whole, edited) == whole.replace("A", "Aa").replace("D", "Dd") + "\n\nE"


def test_a_passage_is_read_aloud_once_without_what_is_hidden_in_it(top, wren):
    top.move("add_scenery", kind="extra", scene="", name="Lurker", hidden=True)
    write(top, "Nave")
    passage = "> [!Read-Aloud]- Entering\n> *Black* water fills the [[Nave]], 2*3 deep. %%slow%%\n"
    page = write(top, "Abbey", passage + "> > [!secret] It is acid.\n>\n> /r [[Lurker]] stirs.")
    path = f"/notes/{page}/callouts/{top.get(f'/notes/{page}/callouts')[0]['id']}/read"
    for _ in range(2):
        top.do("POST", path, key="once")
    before, line = wren.get("/story")[-2:]
    assert line["text"] == "*Black* water fills the Nave, 2*3 deep.\n\n/r someone stirs."
    assert (before["manner"], line["manner"]) == ("", "narration")
    edit(top, page, "> [!read-aloud]\n> Something else")
    assert "has changed" in top.refused("POST", path)


def test_a_handout_reaches_only_those_who_are_given_it(top, wren):
    ada, page = top.invite("Ada"), write(top, "Letter", INN, folder="Traitor/Proof")
    assert "Only the Top" in wren.refused("PUT", f"/notes/{page}/handout", to=[wren.id])
    top.do("PUT", f"/notes/{page}/handout", to=[wren.id])
    assert wren.story()[-1] == "hands out “Letter”."
    assert f'data-journal="page:{page}">Open<' in wren.browser().get(f"/t/{wren.table}").text
    assert "Letter" not in all_that_is_sent(ada, ["inn"])
    sent = all_that_is_sent(wren, ["inn"])
    assert [it in sent for it in ("beds are hard", "a spy", "Traitor")] == [True, False, False]
    assert "only for reading" in wren.refused("PUT", f"/notes/{page}/title", text="", was="Letter")
    top.do("PUT", f"/notes/{page}/handout", to=["everyone"])
    assert [note["title"] for note in top.invite("Late").get("/notes")] == ["Letter"]
    top.do("PUT", f"/notes/{page}/handout", to=[])
    assert wren.get("/notes") == []
    top.do("POST", f"/notes/{page}/share")
    assert "Traitor" not in all_that_is_sent(wren)

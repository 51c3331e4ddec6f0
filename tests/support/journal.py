"""Writing and reading a table's journal, as a seat."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.serving import ApiSeat


def write(seat, title, text="", audience="gm", **fields):
    return seat.do("POST", "/notes", audience=audience, title=title, text=text, **fields)["id"]


def text_of(seat, page):
    return seat.get(f"/notes/{page}")["text"]


def edit(seat, page, text, field="text"):
    seat.do("PUT", f"/notes/{page}/{field}", text=text, was=seat.get(f"/notes/{page}")[field])


def drawn(seat, *choices):
    """The journal's pane."""
    with seat.socket() as socket:
        socket.receive_json()
        panes = []
        for choice in choices:
            socket.send_json({"journal": choice})
            panes.append(socket.receive_json()["journal"])
    return "".join(panes)


def send(seat, method, path, **request):
    headers = {"authorization": f"Bearer {seat.token}"}
    url = f"/api/tables/{seat.table}{path}"
    return seat.served.browser().request(method, url, headers=headers, **request)


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(data := BytesIO(), "w", method) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def import_vault(seat, data):
    return send(seat, "POST", "/journal/imports", files={"files": ("vault.zip", data)}).json()


def exported_vault(seat):
    with ZipFile(BytesIO(seat.ask("GET", "/journal/export").content)) as archive:
        return {name.removeprefix("Journal/"): archive.read(name) for name in archive.namelist()}


def moved(seat):
    """The GM of a new table that is made from this seat's export."""
    export = seat.ask("GET", "/export").content
    return ApiSeat(seat.served, seat.served.browser().post("/api/imports", content=export).json())


def all_that_is_sent(seat, searches=()):
    """Every route that tells of the journal, as one text."""
    browser, pages = seat.browser(), [note["id"] for note in seat.get("/notes")]
    paths = ["/notes", "/deleted-notes", "/export", "/pictures", "/story", "/clocks"]
    sent = [json.dumps(seat.get(path), ensure_ascii=False) for path in paths]
    shown = [f"journal/{page}/print?secrets=true" for page in pages] + ["journal/names"]
    shown += [f"{route}?q={it}" for it in searches for route in ("search", "journal/names")]
    answers = [browser.get(f"/t/{seat.table}/{path}") for path in shown]
    assert all(answer.is_success for answer in answers)
    editable = [note["id"] for note in seat.get("/notes") if note["audience"] != "gm"]
    screens = ["index", *(f"page:{it}" for it in pages), *(f"edit:{it}" for it in editable)]
    sent += [*(it.text for it in answers), repr(exported_vault(seat)), drawn(seat, *screens)]
    return "\n".join(sent)

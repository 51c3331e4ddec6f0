"""Tables, seats and links."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from tableside import registry
from tableside.engine import Role, Seat
from tableside.service import LiveTable
from tableside.web.api.shapes import Body, Id
from tableside.web.site import Connected, Site, TheSite

router = APIRouter(tags=["seats"])


class GameOut(BaseModel):
    key: str
    title: str
    tagline: str


class NewTable(Body):
    game: Id = Field("", description="It may be left out if an adventure is given.")
    adventure: Id = Field("", description="The key of an installed one, to load as prep.")
    no_gm: bool = Field(False, description="A bot is the GM, and you take a player's seat.")
    name: str = ""


class Named(Body):
    name: str


class TableChange(Body):
    name: str | None = None
    new_invites: bool = Field(False, description="Void both invite links and make new ones.")


class SeatChange(Body):
    name: str | None = None
    away: bool | None = None
    answers: dict[str, str] | None = Field(None, description="Standing answers.")
    role: Role | None = Field(None, description="For the GM. 'gm' hands the role over.")


class ToSeat(Body):
    seat: Id = Field("", description="Empty for nobody.")


class Access(BaseModel):
    table: str
    seat: str
    token: str
    link: str


class TableOut(BaseModel):
    id: str
    game: str
    name: str
    you: str
    seats: list[Seat]
    invites: dict[str, str] = Field(description="Tokens for /api/invites, by role.")


def access(site: Site, request: Request, live: LiveTable, seat: str, token: str) -> Access:
    link = f"{site.base_url(request)}/seat/{token}"
    return Access(table=live.info.id, seat=seat, token=token, link=link)


@router.get("/games")
def games() -> list[GameOut]:
    """The installed games."""
    return [GameOut(key=it.key, title=it.title, tagline=it.tagline) for it in registry.games()]


@router.post("/tables", status_code=201)
def start_table(site: TheSite, request: Request, body: NewTable) -> Access:
    """Start a table, and take the GM's seat."""
    live, seat = site.tables.start(body.game, body.name, body.adventure, no_gm=body.no_gm)
    return access(site, request, live, seat.id, site.tables.new_link(live, seat))


@router.post("/invites/{invite}", status_code=201)
def join(site: TheSite, request: Request, invite: str, body: Named) -> Access:
    """Take a new seat at a table."""
    live, seat = site.tables.join(invite, body.name)
    return access(site, request, live, seat.id, site.tables.new_link(live, seat))


@router.get("/tables/{table_id}")
def table(conn: Connected) -> TableOut:
    """The table and its seats."""
    with conn.live.lock:
        info, seats = conn.live.info, conn.live.table.seats.values()
        return TableOut(
            **{"id": info.id, "game": info.game, "name": info.name, "you": conn.seat.id},
            seats=[seat.model_copy(deep=True) for seat in seats],
            invites=conn.live.invites(conn.seat),
        )


@router.patch("/tables/{table_id}", status_code=204)
def change_table(site: TheSite, conn: Connected, body: TableChange) -> None:
    """For the GM: rename the table, or renew its invitations."""
    site.tables.change_table(conn.live, conn.seat, body.name, body.new_invites)


@router.delete("/tables/{table_id}", status_code=204)
def delete_table(site: TheSite, conn: Connected) -> None:
    """For the GM: delete the table. It can be restored from the home page for 30 days."""
    site.tables.delete_table(conn.live, conn.seat)


@router.patch("/tables/{table_id}/seats/{seat_id}", status_code=204)
def change_seat(conn: Connected, seat_id: str, body: SeatChange) -> None:
    """Change your own seat, or as the GM, anyone's."""
    with conn.live.changing(conn.seat):
        conn.live.seating.change(conn.seat, seat_id, **body.model_dump())


@router.delete("/tables/{table_id}/seats/{seat_id}", status_code=204)
def remove_seat(site: TheSite, conn: Connected, seat_id: str) -> None:
    """For the GM: remove a seat. Its characters stay."""
    site.tables.remove_seat(conn.live, conn.seat, seat_id)


@router.post("/tables/{table_id}/link", status_code=201)
def own_link(site: TheSite, request: Request, conn: Connected) -> Access:
    """Another personal link to this seat. Earlier ones keep working."""
    with conn.live.changing(conn.seat):
        token = site.tables.new_link(conn.live, conn.seat)
    return access(site, request, conn.live, conn.seat.id, token)


@router.post("/tables/{table_id}/seats/{seat_id}/link", status_code=201)
def renew_link(site: TheSite, request: Request, conn: Connected, seat_id: str) -> Access:
    """Shut every other link and device out of a seat, and make a new link. The GM may for any."""
    token = site.tables.renew_link(conn.live, conn.seat, seat_id, conn.token)
    return access(site, request, conn.live, seat_id, token)


@router.put("/tables/{table_id}/characters/{who}/player", status_code=204)
def give(conn: Connected, who: str, body: ToSeat) -> None:
    """Take a character who has no player, or as the GM, give anyone to any seat."""
    with conn.live.changing(conn.seat):
        conn.live.seating.give(conn.seat, who, body.seat)


@router.put("/tables/{table_id}/characters/{who}/borrower", status_code=204)
def lend(conn: Connected, who: str, body: ToSeat) -> None:
    """Lend a character to another seat, or end the loan."""
    with conn.live.changing(conn.seat):
        conn.live.seating.lend(conn.seat, who, body.seat)

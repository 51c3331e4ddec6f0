"""Tables, seats and links."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from tableside import registry
from tableside.engine import Role, Seat
from tableside.service import LiveTable
from tableside.web.api.shapes import Body, Id
from tableside.web.site import Sat, Site, TheSite

router = APIRouter(tags=["seats"])


class GameOut(BaseModel):
    key: str
    title: str
    tagline: str


class NewTable(Body):
    game: Id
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
    live, seat = site.club.start_table(body.game, body.name)
    return access(site, request, live, seat.id, site.club.new_link(live, seat))


@router.post("/invites/{invite}", status_code=201)
def join(site: TheSite, request: Request, invite: str, body: Named) -> Access:
    """Take a new seat at a table."""
    live, seat = site.club.join(invite, body.name)
    return access(site, request, live, seat.id, site.club.new_link(live, seat))


@router.get("/tables/{table_id}")
def table(sat: Sat) -> TableOut:
    """The table and its seats."""
    with sat.live.lock:
        info, seats = sat.live.info, sat.live.table.seats.values()
        return TableOut(
            **{"id": info.id, "game": info.game, "name": info.name, "you": sat.seat.id},
            seats=[seat.model_copy(deep=True) for seat in seats],
            invites=sat.live.invites(sat.seat),
        )


@router.patch("/tables/{table_id}", status_code=204)
def change_table(site: TheSite, sat: Sat, body: TableChange) -> None:
    """For the GM: rename the table, or renew its invitations."""
    site.club.change_table(sat.live, sat.seat, body.name, body.new_invites)


@router.delete("/tables/{table_id}", status_code=204)
def delete_table(site: TheSite, sat: Sat) -> None:
    """For the GM: delete the table. It can be restored from the home page for 30 days."""
    site.club.delete_table(sat.live, sat.seat)


@router.patch("/tables/{table_id}/seats/{seat_id}", status_code=204)
def change_seat(sat: Sat, seat_id: str, body: SeatChange) -> None:
    """Change your own seat, or as the GM, anyone's."""
    with sat.live.changing(sat.seat):
        sat.live.seating.change(sat.seat, seat_id, **body.model_dump())


@router.delete("/tables/{table_id}/seats/{seat_id}", status_code=204)
def remove_seat(site: TheSite, sat: Sat, seat_id: str) -> None:
    """For the GM: remove a seat. Its characters stay."""
    site.club.remove_seat(sat.live, sat.seat, seat_id)


@router.post("/tables/{table_id}/link", status_code=201)
def own_link(site: TheSite, request: Request, sat: Sat) -> Access:
    """Another personal link to this seat. Earlier ones keep working."""
    with sat.live.changing(sat.seat):
        token = site.club.new_link(sat.live, sat.seat)
    return access(site, request, sat.live, sat.seat.id, token)


@router.post("/tables/{table_id}/seats/{seat_id}/link", status_code=201)
def renew_link(site: TheSite, request: Request, sat: Sat, seat_id: str) -> Access:
    """Shut every other link and device out of a seat, and make a new link. The GM may for any."""
    token = site.club.renew_link(sat.live, sat.seat, seat_id, sat.token)
    return access(site, request, sat.live, seat_id, token)


@router.put("/tables/{table_id}/characters/{who}/player", status_code=204)
def give(sat: Sat, who: str, body: ToSeat) -> None:
    """Take a character who has no player, or as the GM, give anyone to any seat."""
    with sat.live.changing(sat.seat):
        sat.live.seating.give(sat.seat, who, body.seat)


@router.put("/tables/{table_id}/characters/{who}/borrower", status_code=204)
def lend(sat: Sat, who: str, body: ToSeat) -> None:
    """Lend a character to another seat, or end the loan."""
    with sat.live.changing(sat.seat):
        sat.live.seating.lend(sat.seat, who, body.seat)

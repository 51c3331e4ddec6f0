"""Offers, moves, real dice and undo."""

from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from tableside.web.api.shapes import Keyed, Moment, MoveBody, OfferOut, Told, moments
from tableside.web.site import Sat

router = APIRouter(prefix="/tables/{table_id}", tags=["play"])

Number = Annotated[int, Path(ge=0, lt=2**31)]
_WANTED: dict[int | str, dict[str, Any]] = {
    202: {"description": "Real dice are needed: `wanted` lists them. Send them to /faces."}
}


class PlayBody(MoveBody):
    faces: list[int | None] | None = Field(
        None, description="Real dice, in order; [] to be asked. A null is rolled by the table."
    )


class FacesBody(Keyed):
    faces: list[int | None]


class Preview(BaseModel):
    offer: OfferOut
    odds: dict[str, str]


@router.get("/view")
def view(sat: Sat) -> dict[str, Any]:
    """The game's state, as far as this seat may know it."""
    with sat.live.lock:
        state: dict[str, Any] = sat.live.table.view(sat.seat).model_dump(mode="json")
        return state


@router.get("/offers")
def offers(sat: Sat, move: str = "") -> list[OfferOut]:
    """Everything that this seat may do now, or only one kind of move."""
    with sat.live.lock:
        menu = sat.live.table.offers(sat.seat)
        return [OfferOut.of(offer) for offer in (menu.all(move) if move else menu)]


@router.post("/preview")
def preview(sat: Sat, body: MoveBody) -> Preview:
    """An offer as these answers would leave it, with its exact odds. Changes nothing."""
    with sat.live.lock:
        menu = sat.live.table.offers(sat.seat)
        odds = {name: str(chance) for name, chance in menu.odds(body.payload).items()}
        return Preview(offer=OfferOut.of(menu.preview(body.payload).offer), odds=odds)


@router.post("/moves", responses=_WANTED)
async def move(sat: Sat, body: PlayBody) -> Told:
    """Make a move. Answers left out take their defaults."""

    def make() -> Told:
        return Told.of(sat.live.move(sat.seat, body.payload, body.key, body.faces), sat.seat)

    return await run_in_threadpool(make)  # a plain route would go again, to check its answer


@router.post("/faces", responses=_WANTED)
def type_faces(sat: Sat, body: FacesBody) -> Told:
    """Bring the real dice that this seat's move is waiting for."""
    return Told.of(sat.live.type_faces(sat.seat, body.faces, body.key), sat.seat)


@router.delete("/faces", status_code=204)
def drop_faces(sat: Sat) -> None:
    """Give up on the move that is waiting for real dice."""
    sat.live.drop_faces(sat.seat)


@router.post("/take-back")
def take_back(sat: Sat, body: Keyed) -> Told:
    """Undo the table's latest move, if it is this seat's and showed no dice or secret."""
    return Told.of(sat.live.take_back(sat.seat, body.key), sat.seat)


@router.get("/history")
def history(sat: Sat) -> list[Moment]:
    """For the GM: the moments to which the table can go back, newest first."""
    with sat.live.lock:
        undo = sat.live.table.undo
        return moments(undo.history(sat.seat), undo.is_undone)


@router.post("/history/{number}/rewind")
def rewind(sat: Sat, number: Number, body: Keyed) -> Told:
    """For the GM: go back to just after this moment."""
    with sat.live.changing(sat.seat):
        return Told.of(sat.live.table.undo.rewind(sat.seat, number, body.key), sat.seat)


@router.get("/history/{number}/overrule")
def overrulings(sat: Sat, number: Number) -> list[OfferOut]:
    """For the GM: the ways to overrule the roll that landed at this moment."""
    with sat.live.lock:
        return list(map(OfferOut.of, sat.live.table.undo.overrulings(sat.seat, number)))


@router.post("/history/{number}/overrule")
def overrule(sat: Sat, number: Number, body: MoveBody) -> Told:
    """For the GM: undo that roll's consequences, and all since, and land this outcome instead."""
    with sat.live.changing(sat.seat):
        entry = sat.live.table.undo.overrule(sat.seat, number, body.payload, body.key)
        return Told.of(entry, sat.seat)

"""Forecasts, Balance and practice."""

from collections.abc import AsyncIterator, Callable, Generator
from contextlib import suppress
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from tableside.forecast.plans import encounter_offers, stage
from tableside.service.bots.forecasts import MOST_RUNS, Aim, News, plan_for
from tableside.web.api.shapes import Body, Id, OfferOut
from tableside.web.site import Connected, Connection, Site, TheSite

router = APIRouter(prefix="/tables/{table_id}", tags=["forecasts"])

# Without these, our own compression or a proxy would hold the news back until the end.
_UNBUFFERED = {"content-encoding": "identity", "x-accel-buffering": "no"}
_EVENTS: dict[int | str, dict[str, Any]] = {
    200: {
        "model": News,
        "description": "Server-sent events, each of this shape. Hang up to cancel.",
    }
}


class EncounterBody(Body):
    encounter: Id = Field(description="The `move` of one of /encounters.")
    fields: dict[str, Any] = Field({}, description="Answers; those left out take their defaults.")

    @property
    def payload(self) -> dict[str, Any]:
        return {**self.fields, "move": self.encounter}


class BalanceBody(Body):
    dial: Id
    chance: float = Field(gt=0, lt=1)


class ForecastBody(EncounterBody):
    runs: int = Field(1000, ge=1, le=MOST_RUNS)
    seed: int = Field(0, ge=0, lt=2**63)
    balance: BalanceBody | None = None


class Stepped(BaseModel):
    moved: bool


def stream(
    site: Site, conn: Connection, body: ForecastBody, write: Callable[[News], str]
) -> StreamingResponse:
    aim = Aim(body.balance.dial, body.balance.chance) if body.balance else None
    plan = plan_for(conn.live, conn.seat, body.payload)
    return events_of(site.forecasts.watch(plan, body.runs, body.seed, aim), write)


def events_of(
    watch: Generator[News, None, None], write: Callable[[News], str]
) -> StreamingResponse:
    first = write(next(watch))

    def following() -> str:
        return write(news) if (news := next(watch, None)) else ""

    async def events() -> AsyncIterator[str]:
        try:
            data = first
            while data:
                yield f"data: {data}\n\n"
                data = await run_in_threadpool(following)
        finally:
            with suppress(ValueError):  # a server that stops does not wait for the thread within it
                watch.close()

    return StreamingResponse(events(), media_type="text/event-stream", headers=_UNBUFFERED)


@router.get("/encounters")
def encounters(conn: Connected) -> list[OfferOut]:
    """For the GM: what can be forecast at this table, and what each asks."""
    with conn.live.lock:
        conn.live.seating.require_gm(conn.seat)
        offers = encounter_offers(conn.live.game, conn.live.table.state)
        return [OfferOut.of(offers.preview(each.payload).offer) for each in offers]


@router.post("/dials")
def dials(conn: Connected, body: EncounterBody) -> dict[str, str]:
    """For the GM: what Balance can turn in this encounter, with the label of each."""
    return {it.key: it.label for it in stage(plan_for(conn.live, conn.seat, body.payload)).dials}


@router.post("/forecast", responses=_EVENTS)
def forecast(site: TheSite, conn: Connected, body: ForecastBody) -> StreamingResponse:
    """For the GM: have bots play an encounter on copies of the table. Changes nothing."""
    return stream(site, conn, body, News.model_dump_json)


@router.put("/practice", status_code=204)
def start_practice(conn: Connected) -> None:
    """At a demo table: bots take the other seats. If nothing is under way, an encounter begins."""
    with conn.live.changing(conn.seat):
        conn.live.practice.start(conn.seat)


@router.delete("/practice", status_code=204)
def stop_practice(conn: Connected) -> None:
    """The bots give the seats back."""
    with conn.live.changing(conn.seat):
        conn.live.practice.stop(conn.seat)


@router.post("/practice/step")
def step(conn: Connected) -> Stepped:
    """Have a bot make one move, if any is due. None moves while a safety signal is up."""
    with conn.live.changing(conn.seat):
        return Stepped(
            moved=not conn.live.safety.signals and bool(conn.live.practice.step(conn.seat))
        )

"""Slow games: deadlines, and the Discord webhook."""

from fastapi import APIRouter
from pydantic import Field

from tableside.service.slow import Deadline
from tableside.web.api.shapes import Body
from tableside.web.site import Sat

router = APIRouter(prefix="/tables/{table_id}", tags=["slow games"])


class DeadlineChange(Body):
    seconds: int | None = Field(None, description="How long a window waits; 0 for ever.")
    gm_too: bool | None = Field(None, description="Whether it also stops waiting for the GM.")


class WebhookBody(Body):
    address: str = Field(description="From Discord's “Copy Webhook URL”. It is never given back.")


@router.patch("/deadline", status_code=204)
def change_deadline(sat: Sat, body: DeadlineChange) -> None:
    """For the GM: set how long windows wait before they pass by themselves."""
    with sat.live.changing(sat.seat):
        sat.live.seating.require_gm(sat.seat)
        deadline = sat.live.slow.deadline or Deadline(seconds=0, gm_too=True)
        sat.live.slow.set_deadline(deadline._replace(**body.model_dump(exclude_none=True)))


@router.put("/webhook", status_code=204)
def connect_webhook(sat: Sat, body: WebhookBody) -> None:
    """For the GM: post public results, and whose turn it is, to a Discord channel."""
    with sat.live.changing(sat.seat):
        sat.live.seating.require_gm(sat.seat)
        sat.live.slow.connect(body.address)


@router.delete("/webhook", status_code=204)
def forget_webhook(sat: Sat) -> None:
    """For the GM: stop posting, and forget the address."""
    with sat.live.changing(sat.seat):
        sat.live.seating.require_gm(sat.seat)
        sat.live.slow.keep(None)

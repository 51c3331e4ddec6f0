"""The GM's answers to players who ask for their seats back. Only the page asks."""

from fastapi import APIRouter

from tableside.service import returning
from tableside.web.site import Sat, TheSite

router = APIRouter(prefix="/tables/{table_id}/knocks/{knock}", include_in_schema=False)


@router.post("", status_code=204)
def let_in(site: TheSite, sat: Sat, knock: str) -> None:
    returning.answer(site.club, sat.live, sat.seat, knock, let_in=True)


@router.delete("", status_code=204)
def turn_away(site: TheSite, sat: Sat, knock: str) -> None:
    returning.answer(site.club, sat.live, sat.seat, knock, let_in=False)

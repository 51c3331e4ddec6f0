"""A seat for what a page links to or shows, where no header can say which of its seats asks."""

from typing import Annotated

from fastapi import Depends, Query
from starlette.requests import HTTPConnection

from tableside.web.site import Sat, Sitting, browser_sitting


def _linked(
    request: HTTPConnection, sat: Sat, seat: Annotated[str, Query(include_in_schema=False)] = ""
) -> Sitting:
    return sat if seat in ("", sat.seat.id) else browser_sitting(request, sat.live.info.id, seat)


Linked = Annotated[Sitting, Depends(_linked)]

"""The passing events that a page may send. A kind says what goes on, and to whom."""

from collections.abc import Callable, Mapping
from typing import Any

from tableside.service.tables.passing import PassingEvent
from tableside.web.site import Connection
from tableside.web.table.map_events import MAP_KINDS, over_a_map

Sent = Mapping[str, Any]  # as the page wrote it, so nothing in it is believed


def _typing(conn: Connection, sent: Sent) -> PassingEvent | None:
    """It names the seat and never the voice, which may be a hidden one."""
    return PassingEvent(kind="typing", seat=conn.seat.id, details={"name": conn.seat.name})


KINDS: dict[str, Callable[[Connection, Sent], PassingEvent | None]] = {
    "typing": _typing,
    **dict.fromkeys(MAP_KINDS, over_a_map),
}


def pass_on(conn: Connection, sent: Sent) -> None:
    """It may wait for a lock. What is not understood is dropped, as is all that the TV sends."""
    make = KINDS.get(str(sent.get("kind")))
    if make and conn.seat.id and (event := make(conn, sent)):
        conn.live.passing.send(event)

"""Links for a shared screen. A TV has no seat, so nobody counts it or waits for it."""

import secrets

from tableside.engine import Seat
from tableside.service.club import Club, NoAccess
from tableside.service.live import LiveTable

_NO_SEAT = ""
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # it may have to be typed with a remote control


def new_tv_link(club: Club, live: LiveTable, by: Seat) -> str:
    token = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
    with live.changing(by):
        live.seating.require_gm(by)
        club.directory.grant(token, "tv", live.info.id, _NO_SEAT)
    return token


def revoke_tv_links(club: Club, live: LiveTable, by: Seat) -> None:
    with live.changing(by):
        live.seating.require_gm(by)
        club.directory.revoke(live.info.id, _NO_SEAT)
        live.revocations += 1


def shown_table(club: Club, token: str) -> LiveTable:
    for table, _ in club.directory.seats_of(token.lower(), "tv"):
        live = club.open(table)
        with live.lock:
            if not live.deleted:
                return live
    raise NoAccess("This TV link is no longer good. Whoever runs the table can make a new one.")

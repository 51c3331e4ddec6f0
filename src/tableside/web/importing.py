"""Importing a table, and making sure that its pages can be drawn before it is kept."""

from tableside.engine import Refused
from tableside.files.reading import ReadTable
from tableside.service import Club, LiveTable
from tableside.web.page import Page
from tableside.web.site import Sitting


def import_table(club: Club, read: ReadTable) -> LiveTable:
    with club.importing(read) as live, live.lock:
        for seat in live.table.seats.values():
            place = "state"
            try:
                page = Page(Sitting(live, seat, [seat], ""), "")
                for who in page.view.characters if seat.is_gm else ():
                    place = f"state.characters.{who}"
                    page.render("panels/sheet.html", subject=who)
                place = "state"
                page.regions()
            except Exception as error:  # an edited state can trip any line of a game's rules
                raise Refused(f"{place}: it breaks the game's rules ({error}).") from None
        return live

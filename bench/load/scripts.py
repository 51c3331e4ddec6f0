"""Games recorded ahead of time, so that choosing moves costs the measured machine nothing."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tableside.engine import Refused, Seat, Table
from tableside.files import read_table, write_table
from tableside.forecast.bots import RandomBot
from tableside.service import Club, LiveTable
from tableside.service.transfer import export_table
from tableside.store import Database
from tableside.web.page import Page
from tableside.web.site import Sitting


@dataclass
class Script:
    """With this seed, these moves are legal from this export on."""

    game: str
    export: bytes
    seed: int
    moves: list[tuple[str, dict, int]] = field(default_factory=list)  # seat, body, seats who see it


def _count(table: Table, npcs: bool) -> int:
    return sum(each.is_npc == npcs for each in table.state.cast)


def _scratch(table: Table, state) -> Table:
    copy = Table(table.game, seats=[seat.model_copy(deep=True) for seat in table.seats.values()])
    copy.state = table.game.load(table.game.save(state))
    return copy


def _add(table: Table, seat: Seat, random: Random, known: list[str], *, npc: bool) -> None:
    """Find a move that adds someone by trying moves on a copy, so that no game is named here."""
    for slug in [*known * 20, *list(table.game.moves_by_slug) * 8]:
        if found := (offers := table.offers(seat)).all(slug):
            filled = offers.sample(random.choice(found).payload, random)
            counts = (ask for ask in filled.offer.asks if ask.name == "count")
            payload = filled.payload | {ask.name: 1 for ask in counts}
            trial = _scratch(table, table.state)
            trial.submit(trial.seats[seat.id], payload)
            more = [_count(trial, kind) - _count(table, kind) for kind in (npc, not npc)]
            if more == [1, 0]:
                table.submit(seat, payload)
                known[:] = [slug]
                return
    raise Refused(f"Nothing adds a character to {table.game.title}.")


def seat_a_party(live: LiveTable, seed: int, seats: int, heroes: int, npcs: int) -> None:
    table, random = live.table, Random(seed)
    table.reseed(seed)
    live.game.demo(table)
    while len(table.seats) < seats:
        table.add_seat(f"Player {len(table.seats)}")
    known: list[str] = []
    players = [seat for seat in table.seats.values() if not seat.is_gm]
    while _count(table, False) < heroes:
        try:
            _add(table, min(players, key=lambda it: len(it.characters)), random, known, npc=False)
        except Refused:  # some games give a player only one
            _add(table, table.gm, random, known, npc=False)
    known = []
    while _count(table, True) < npcs and len(table.state.characters) < 500:
        _add(table, table.gm, random, known, npc=True)


def _pages(live: LiveTable) -> list[object]:
    seats = live.table.seats.values()
    pages = (Page(Sitting(live, seat, [seat], ""), "", {"open": ""}) for seat in seats)
    return [(page.regions(), page.status(page.awaited)) for page in pages]


def _play(table: Table, seed: int) -> Iterator[tuple[Seat, dict]]:
    """Random legal moves, less those that change the cast or open a third window at once."""
    bot = RandomBot(table, seed)
    while True:
        seat, payload = bot.choose()
        trial = _scratch(table, table.state)
        trial.submit(trial.seats[seat.id], payload)
        before, after = ([each.id for each in it.state.cast] for it in (table, trial))
        was, now = (len(list(it.state.windows())) for it in (table, trial))
        if before == after and now <= max(was, 2):
            yield seat, payload


def record(game: str, seed: int, moves: int, seats=6, heroes=6, npcs=10) -> Script:
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "t.db"))) as database:
        club = Club(database)
        first = club.start_table(game, "Under load")[0]
        seat_a_party(first, seed, seats, heroes, npcs)
        for _, (seat, payload) in zip(range(10 * seed), _play(first.table, seed), strict=False):
            first.table.submit(seat, payload)  # so that the tables are at different moments
        script = Script(game, write_table(export_table(first)), seed)
        with club.importing(read_table(script.export)) as live:
            live.table.reseed(seed)
            before = _pages(live)
            for number, (seat, payload) in zip(range(moves), _play(live.table, seed), strict=False):
                entry = live.table.submit(seat, payload, key=f"move {number}")
                after = _pages(live)
                told = [any(it.reaches(s) for it in entry.lines) for s in live.table.seats.values()]
                seen = sum(a != b or c for a, b, c in zip(before, after, told, strict=True))
                body = {"move": payload.pop("move"), "fields": payload, "key": entry.key}
                script.moves.append((seat.id, body, seen))
                before = after
        return script

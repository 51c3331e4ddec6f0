"""A bot that plays random legal offers. It knows no rules: it reads what any client would."""

from collections import Counter
from math import inf
from random import Random
from typing import Any

from tableside.engine import Entry, Offer, Seat, Table, Window

_PLAYERS = ("Ada", "Bo", "Cy")
_CROWD = 10  # past this many characters, the bot adds more only if it has nothing else to do


class Stuck(RuntimeError):
    """No seat is offered any move."""


class RandomBot:
    """Plays every seat of a table."""

    def __init__(self, table: Table[Any], seed: int) -> None:
        self.table, self.random = table, Random(seed)
        self._adds_characters: set[str] = set()

    def choose(self) -> tuple[Seat, dict[str, Any]]:
        """A seat, and a move that it is offered, with random answers."""
        seats = self.random.sample(list(self.table.seats.values()), len(self.table.seats))
        menus = [(seat, self.table.offers(seat)) for seat in seats]
        # Most of the time, see an open roll through rather than begin something else.
        window = next(iter(self.table.state.windows()), None)
        for urgent in (True, False) if window and self.random.random() < 0.9 else (False,):
            for move in sorted(self.table.game.moves_by_slug, key=self._place):
                for seat, offers in menus:
                    found = offers.all(move)
                    if window and urgent:
                        found = [offer for offer in found if _answers(offer, window)]
                    if found:
                        payload = self.random.choice(found).payload
                        return seat, offers.sample(payload, self.random).payload
        raise Stuck("No seat has a move.")

    def move(self) -> Entry:
        return self.play(*self.choose())

    def play(self, seat: Seat, payload: dict[str, Any]) -> Entry:
        before = len(self.table.state.characters)
        entry = self.table.submit(seat, payload)
        if len(self.table.state.characters) > before:
            self._adds_characters.add(payload["move"])
        return entry

    def _place(self, move: str) -> float:
        """A random place in the queue, in which housekeeping tends to come late."""
        if move in self._adds_characters and len(self.table.state.characters) >= _CROWD:
            return inf
        seldom = self.table.game.moves_by_slug[move].housekeeping
        return self.random.expovariate(0.1 if seldom else 1)


def _answers(offer: Offer, window: Window[Any]) -> bool:
    return any(value in (window.id, window.subject) for value in offer.subject.values())


def simulate(table: Table[Any], moves: int, seed: int) -> Counter[str]:
    """Seat three players if there are none, play at random, and count the kinds of move made."""
    if len(table.seats) == 1:
        for name in _PLAYERS:
            table.add_seat(name)
    bot = RandomBot(table, seed)
    return Counter(bot.move().move["move"] for _ in range(moves))

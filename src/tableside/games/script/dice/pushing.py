"""Which pushes are worth making, and how to pay for them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, Literal, NamedTuple

from tableside.games.script.dice.judge import Check, Verdict, damage, judged

Purse = Literal["vehicle", "damage", "focus", "health"]
Points = Mapping[Purse, int]

# Vehicle points and weapon damage refill with every roll. Health is always the last resort.
SPARING_FOCUS: tuple[Purse, ...] = ("vehicle", "damage", "focus", "health")
SPARING_DAMAGE: tuple[Purse, ...] = ("vehicle", "focus", "damage", "health")


def highest_face(check: Check, at: int) -> float:
    return check.dice[at] if check.rulings.push_cap else float("inf")


def stops(check: Check, faces: Sequence[int], at: int) -> list[int]:
    """The higher faces at which a die could be worth more than just below them, lowest first."""
    worthwhile = {check.difficulty}
    if check.rulings.pushed_one or check.rulings.pushed_match:
        worthwhile.add(2)
    if check.rulings.pushed_match:
        worthwhile.update(faces)
    return sorted(face for face in worthwhile if faces[at] < face <= highest_face(check, at))


def within_reach(check: Check, faces: Sequence[int], points: int) -> Iterator[tuple[int, ...]]:
    """Every set of faces worth pushing to with so many points, the boldest first."""
    most = sum(faces) + points
    ways = ([*reversed(stops(check, faces, at)), face] for at, face in enumerate(faces))
    return (pushed for pushed in product(*ways) if sum(pushed) <= most)


def pay(cost: int, held: Points, order: Sequence[Purse]) -> dict[Purse, int]:
    paid: dict[Purse, int] = {}
    for purse in order:
        if cost and (part := min(cost, held.get(purse, 0))):
            paid[purse] = part
            cost -= part
    return paid


class Push(NamedTuple):
    faces: tuple[int, ...]
    paid: Points
    verdict: Verdict
    damage: int

    @property
    def cost(self) -> int:
        return sum(self.paid.values())


class Landed(NamedTuple):
    """Dice on the table, and what their roller has left to push them with."""

    check: Check
    natural: tuple[int, ...]
    faces: tuple[int, ...]
    bought: tuple[int, ...]
    held: Points
    damage_pool: int | None = None  # before any was spent; None if this is no attack

    def push(self, faces: tuple[int, ...], order: Sequence[Purse]) -> Push:
        paid = pay(sum(faces) - sum(self.faces), self.held, order)
        verdict, dealt = judged(self.check, self.natural, faces, self.bought), 0
        if self.damage_pool is not None:
            spent = self.damage_pool - self.held.get("damage", 0) + paid.get("damage", 0)
            dealt = sum(damage(self.check, verdict, self.damage_pool, spent))
        return Push(faces, paid, verdict, dealt)

    def pushes(self, order: Sequence[Purse]) -> Sequence[Push]:
        """Leaving the dice as they are is one of them."""
        return _pushes(self[:4], tuple(self.held.items()), self.damage_pool, tuple(order))

    def cheapest(self) -> Push | None:
        """The fewest points that make a complete success."""
        wins = (push for push in self.pushes(SPARING_FOCUS) if push.verdict.complete)
        return min(wins, key=lambda it: (it.cost, -it.damage, -it.verdict.net), default=None)

    def hardest(self) -> Push | None:
        """The hit that deals most, of those that spend no more health than a hit needs."""
        wins = (push for push in self.pushes(SPARING_DAMAGE) if push.verdict.complete)
        return min(
            wins, key=lambda it: (it.paid.get("health", 0), -it.damage, it.cost), default=None
        )

    def salvage(self) -> Push | None:
        """The fewest points that make a partial success, on a check that can be no more.

        An attack has no partial success, but can trade a critical failure for a plain miss.
        """
        now, is_attack = self.push(self.faces, SPARING_FOCUS).verdict, self.damage_pool is not None
        if self.cheapest() or (is_attack and not now.critical_failure):
            return None
        better = (
            push
            for push in self.pushes(SPARING_FOCUS)
            if (not push.verdict.critical_failure if is_attack else push.verdict.net)
        )
        return min(better, key=lambda it: it.cost, default=None)

    def _improvements(self) -> Iterator[Push]:
        now = self._worth(self.push(self.faces, SPARING_DAMAGE))
        return (push for push in self.pushes(SPARING_DAMAGE) if self._worth(push) > now)

    def can_improve(self) -> bool:
        return any(self._improvements())

    def worth_raising(self) -> set[int]:
        """The places of the dice that some better result within reach would raise."""
        raised = (enumerate(push.faces) for push in self._improvements())
        return {at for faces in raised for at, face in faces if face > self.faces[at]}

    def _worth(self, push: Push) -> tuple[int, ...]:
        verdict = push.verdict
        if self.damage_pool is not None:
            return verdict.complete, not verdict.critical_failure, push.damage, verdict.crit > 0
        counted = min(verdict.net, self.check.risk or verdict.net)
        return counted, not verdict.critical_failure, verdict.crit > 0


@lru_cache(maxsize=256)  # the window, its buttons and the move all ask about the same dice
def _pushes(
    dice: tuple[Any, ...],
    held: tuple[tuple[Purse, int], ...],
    damage_pool: int | None,
    order: tuple[Purse, ...],
) -> tuple[Push, ...]:
    landed = Landed._make((*dice, dict(held), damage_pool))
    reachable = within_reach(landed.check, landed.faces, sum(landed.held.values()))
    return tuple([landed.push(faces, order) for faces in reachable])

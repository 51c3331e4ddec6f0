"""The setting of one dial that brings the party's chance nearest to the GM's."""

from collections.abc import Generator, Iterator
from contextlib import closing
from time import time

from pydantic import BaseModel, Field

from tableside.forecast.plans import Plan, dial_named, stage
from tableside.forecast.reports import Report, Tally, interval
from tableside.forecast.workers import Workers
from tableside.probability import whole_percent

FIRST_LOOK = 20  # runs
NEAR = 0.05


class Trial(BaseModel):
    setting: str
    win: float
    interval: tuple[float, float]
    runs: int


class Balanced(BaseModel):
    dial: str
    setting: str = Field(description="The nearest so far.")
    tried: list[Trial] = Field(description="From the party's easiest to its hardest.")
    summary: str
    forecast: Report = Field(exclude=True)  # at that setting


class Search:
    """Halves the dial's range, taking the chance to fall along it. Every setting gets one seed."""

    def __init__(
        self,
        workers: Workers,
        plan: Plan,
        dial: str,
        chance: float,
        runs: int,
        seed: int,
        deadline: float | None = None,
    ) -> None:
        self._workers, self._plan, self._seed, self._deadline = workers, plan, seed, deadline
        self._chance, self._runs = chance, runs
        self._dial = dial_named(stage(plan).dials, dial)
        self._settings = list(self._dial.settings)
        self._tallies: dict[int, Tally] = {}  # by place on the dial
        self._steps, self.finished = 0, False
        self._finalists: list[int] = []  # on either side of the chance, once that is known

    @property
    def progress(self) -> float:
        return min(0.95, self._steps / (len(self._settings).bit_length() + 1))

    def steps(self) -> Generator[None, None, None]:
        """Yields whenever there may be news."""
        low, high = 0, len(self._settings)  # the first setting that is too hard lies between
        while low < high:
            middle = (low + high) // 2
            yield from self._until_clear(middle)
            if not (tally := self._tallies[middle]).runs:
                return
            too_easy = tally.wins >= self._chance * tally.runs
            low, high = (middle + 1, high) if too_easy else (low, middle)
            self._steps += 1
        self._finalists = [low - 1, low] if self._has_time() else []
        while self._tallies[nearest := self._nearest()].runs < self._runs and self._has_time():
            yield from self._play(nearest, self._runs)
            self._steps += 1
        self.finished = self._has_time()

    def _has_time(self) -> bool:
        return self._deadline is None or time() < self._deadline

    def _until_clear(self, place: int) -> Iterator[None]:
        """Double the runs until they show which side of the chance this setting is on."""
        runs = FIRST_LOOK
        while True:
            yield from self._play(place, min(runs, self._runs))
            if not self._has_time():
                return
            low, high = interval(self._tallies[place].wins, self._tallies[place].runs)
            if not low <= self._chance <= high or 4 * runs > self._runs:
                return
            runs *= 2

    def _play(self, place: int, runs: int) -> Iterator[None]:
        plan = self._plan._replace(dial=self._dial.key, setting=self._settings[place])
        tally = self._tallies.setdefault(place, Tally(stage(plan)))
        numbers = range(tally.runs, runs)
        with closing(self._workers.runs(plan, self._seed, numbers, self._deadline)) as batches:
            for batch in batches:
                tally.add(batch)
                yield

    def _nearest(self) -> int:
        def miss(place: int) -> tuple[float, int]:
            over = self._tallies[place].wins / self._tallies[place].runs - self._chance
            return abs(over), -place if over > 0 else place  # of equals, the nearest to turning

        played = [place for place, tally in self._tallies.items() if tally.runs]
        return min([place for place in played if place in self._finalists] or played, key=miss)

    def report(self) -> Balanced | None:
        names = list(self._dial.settings.values())
        reports = {at: tally.report() for at, tally in sorted(self._tallies.items()) if tally.runs}
        if not reports:
            return None
        nearest, wanted = self._nearest(), whole_percent(self._chance)
        best = reports[nearest]
        said = f"{self._dial.label}: {names[nearest]}. That comes nearest to {wanted}"
        said += f"{'' if self._finalists else ' so far'}, at {whole_percent(best.win)}."
        if abs(best.win - self._chance) > NEAR and self._finalists:
            said += " This dial gets no closer; another may."
        return Balanced(
            dial=self._dial.label,
            setting=names[nearest],
            tried=[
                Trial(setting=names[at], win=each.win, interval=each.interval, runs=each.runs)
                for at, each in reports.items()
            ],
            summary=said,
            forecast=best,
        )

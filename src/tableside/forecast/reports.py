"""Runs, added up: the figures of a forecast, and its one sentence."""

from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing
from math import sqrt
from statistics import mean, median_high
from typing import Any

from pydantic import BaseModel, Field

from tableside.forecast.plans import Plan, Staged, stage
from tableside.forecast.runs import Run
from tableside.forecast.workers import Workers
from tableside.probability import whole_percent

_Z = 1.959964
_ALWAYS = (
    "Each bot sees only its own seat’s view. Nobody flees, bargains or thinks of something clever."
)


class Length(BaseModel):
    """Of the runs that ended."""

    unit: str
    mean: float | None
    median: int | None
    chances: dict[int, float] = Field(description="The share of runs of each length.")


class Risk(BaseModel):
    name: str
    chance: float


class Report(BaseModel):
    win: float = Field(description="The share of runs that the party won.")
    interval: tuple[float, float] = Field(description="Its 95% interval.")
    runs: int
    cut_off: float = Field(description="The share that never ended. They are not wins.")
    length: Length
    down: list[Risk] = Field(description="Each character's chance of going down.")
    anyone_down: float = Field(description="The chance that at least one of them does.")
    down_means: str
    spent: dict[str, float] = Field(description="What the whole party loses, on average.")
    summary: str
    assumes: str


def interval(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's, which stays honest near 0 and 1."""
    middle, whole = wins + _Z**2 / 2, runs + _Z**2
    reach = _Z * sqrt(wins * (runs - wins) / runs + _Z**2 / 4)
    return round(max(0.0, middle - reach) / whole, 4), round(min(1, (middle + reach) / whole), 4)


class Tally:
    def __init__(self, staged: Staged) -> None:
        self._staged = staged
        self.runs = self.wins = self._cut_off = self._anyone_down = 0
        self._lengths, self._down, self._spent = Counter[int](), Counter[int](), Counter[str]()

    def add(self, runs: Iterable[Run]) -> None:
        for run in runs:
            self.runs += 1
            self.wins += run.won is True
            self._cut_off += run.won is None
            self._lengths.update([] if run.won is None else [run.length])
            self._down.update(at for at, fell in enumerate(run.down) if fell)
            self._anyone_down += any(run.down)
            self._spent.update(run.spent)

    def _share(self, count: int) -> float:
        return round(count / self.runs, 4)

    def report(self) -> Report:
        encounter, lengths = self._staged.encounter, sorted(self._lengths.elements())
        names = enumerate(self._staged.names)
        figures: dict[str, Any] = {
            "win": self._share(self.wins),
            "interval": interval(self.wins, self.runs),
            "runs": self.runs,
            "cut_off": self._share(self._cut_off),
            "length": Length(
                unit=encounter.unit,
                mean=round(mean(lengths), 4) if lengths else None,
                median=median_high(lengths) if lengths else None,
                chances={n: self._share(count) for n, count in sorted(self._lengths.items())},
            ),
            "down": [Risk(name=name, chance=self._share(self._down[at])) for at, name in names],
            "anyone_down": self._share(self._anyone_down),
            "down_means": encounter.fall,
            "spent": {label: self._share(amount) for label, amount in self._spent.items()},
        }
        thrift = "" if encounter.spend else " Here the party spends nothing that it can keep."
        report = Report(**figures, summary="", assumes=f"{encounter.assumes}{thrift} {_ALWAYS}")
        report.summary = _sentence(report, encounter.longest)
        return report


def _sentence(report: Report, longest: int) -> str:
    length, (low, high) = report.length, map(whole_percent, report.interval)
    endless = f"no end within {longest} {length.unit}s"
    if report.cut_off == 1:
        return f"Neither side finishes this: every run found {endless}."
    said = f"The party wins {whole_percent(report.win)} of the time ({low} to {high})"
    if report.cut_off < 0.25:
        unit = length.unit if length.median == 1 else f"{length.unit}s"
        said += f", and it takes about {length.median} {unit}"
    if report.cut_off:
        said += f"; {whole_percent(report.cut_off)} of runs found {endless}"
    if (worst := max(report.down, key=lambda each: each.chance)).chance:
        most = "is most at risk," if report.down[1:] else "is"
        said += (
            f"; {worst.name} {most} {report.down_means} in {whole_percent(worst.chance)} of runs"
        )
    return f"{said}."


class Forecast:
    def __init__(
        self, workers: Workers, plan: Plan, runs: int, seed: int, deadline: float | None = None
    ) -> None:
        self.tally, self._runs = Tally(stage(plan)), runs
        self._batches = workers.runs(plan, seed, range(runs), deadline)

    @property
    def progress(self) -> float:
        return self.tally.runs / self._runs

    @property
    def finished(self) -> bool:
        return self.tally.runs == self._runs

    def steps(self) -> Generator[None, None, None]:
        """Yields whenever there may be news."""
        with closing(self._batches):
            for batch in self._batches:
                self.tally.add(batch)
                yield

    def report(self) -> Report | None:
        return self.tally.report() if self.tally.runs else None

"""`tableside forecast`."""

import json
from concurrent.futures import BrokenExecutor
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from tableside.cli.failing import fail, printable
from tableside.engine import Refused
from tableside.files import FILE_LIMIT
from tableside.forecast.encounter_file import ENCOUNTER_LIMIT, read_encounter
from tableside.forecast.plans import Plan
from tableside.forecast.reports import Forecast, Report
from tableside.forecast.workers import Workers, cores
from tableside.probability import whole_percent

_BAR = 30


def _read(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise Refused(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None


def _play(plan: Plan, runs: int, seed: int) -> Report:
    console, workers = Console(stderr=True), Workers(min(cores(), runs))
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Playing", total=runs)
            forecast = Forecast(workers, plan, runs, seed)
            tally = forecast.tally
            for _ in forecast.steps():
                so_far = (
                    f"Wins {whole_percent(tally.wins / tally.runs)}" if tally.runs else "Playing"
                )
                bar.update(task, completed=tally.runs, description=so_far)
        return tally.report()
    finally:
        workers.close(wait=True)


def _print_bars(title: str, shares: list[tuple[str, float]]) -> None:
    width, tallest = max(len(name) for name, _ in shares), max(share for _, share in shares) or 1
    print(f"\n{title}")
    for name, share in shares:
        bar = "#" * round(_BAR * share / tallest)
        print(f"  {printable(name):<{width}}  {whole_percent(share):>4}  {bar}".rstrip())


def _print_report(report: Report) -> None:
    print(printable(report.summary))
    lengths = [(str(n), share) for n, share in report.length.chances.items()]
    lengths += [("No end", report.cut_off)] if report.cut_off else []
    _print_bars(f"{report.length.unit.title()}s", lengths)
    _print_bars(f"Risk of being {report.down_means}", [(it.name, it.chance) for it in report.down])
    print("\nThe party, on average")
    for label, amount in report.spent.items():
        print(f"  {label}: {amount:,.1f}")
    print()
    Console(markup=False, highlight=False).print(f"From {report.runs:,} runs. {report.assumes}")


def report_forecast(path: Path, runs: int, seed: int, *, as_json: bool) -> None:
    try:
        data = _read(path, ENCOUNTER_LIMIT)
    except Refused as refusal:
        fail(str(refusal))
    try:
        plan = read_encounter(data, lambda name: _read(path.parent / name, FILE_LIMIT))
        report = _play(plan, runs, seed)
    except Refused as refusal:
        fail(f"{path}: {refusal}")
    except BrokenExecutor:
        fail("A worker process was stopped, so the forecast could not finish.")
    if as_json:
        print(json.dumps(report.model_dump()))
    else:
        _print_report(report)

"""How fast a forecast is, and how much better than chance its bots play."""

import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import perf_counter

from bench.random_player import wins
from tableside.forecast.encounter_file import read_encounter
from tableside.forecast.reports import interval
from tableside.forecast.workers import cores
from tableside.probability import whole_percent

EXAMPLES = Path(__file__).parent.parent / "examples" / "forecast"
GOAL_SECONDS = 30
RUNS_A_SIDE = 200
MORE_RUNS = {"six-hs": 1000}  # a chase leaves few choices, so the margin is narrow


def speed() -> None:
    command = [sys.executable, "-m", "tableside", "forecast", str(EXAMPLES / "fast.toml")]
    start, before = perf_counter(), sum(os.times()[2:4])
    printed = subprocess.run(
        [*command, "--runs", "1000", "--json"], capture_output=True, check=True
    )
    seconds, report = perf_counter() - start, json.loads(printed.stdout)
    print(f"\nForecasts (goal {GOAL_SECONDS} s on two cores; this machine has {cores()})")
    print(
        f"{report['runs']:,} runs of four heroes v a Goon Squad and a Frost Giant: {seconds:.1f} s"
    )
    print(f"Processor time, in all: {sum(os.times()[2:4]) - before:.1f} s")


def _chance(path: Path, at_random: bool) -> str:
    runs = MORE_RUNS.get(path.stem, RUNS_A_SIDE)
    won = wins(read_encounter(path.read_bytes(), bytes), runs, at_random=at_random)
    low, high = map(whole_percent, interval(won, runs))
    return f"{whole_percent(won / runs)} ({low} to {high})"


def margins() -> None:
    print(f"\n{'The party wins':<32}{'Sensible':>22}{'Random':>22}")
    with ProcessPoolExecutor(2) as pool:
        for path in sorted(EXAMPLES.glob("*.toml")):
            sensible, random = pool.map(_chance, [path, path], [False, True])
            print(f"{path.stem:<32}{sensible:>22}{random:>22}", flush=True)


if __name__ == "__main__":
    speed()
    margins()

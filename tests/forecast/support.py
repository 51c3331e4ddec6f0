"""Plans from a few lines of TOML, and their runs in this process."""

from pathlib import Path

from tableside.forecast.encounter_file import read_encounter
from tableside.forecast.plans import stage
from tableside.forecast.reports import Tally
from tableside.forecast.runs import play_batch

EXAMPLES = Path(__file__).parents[2] / "examples" / "forecast"

# The quickest there is: 3d6 against 3d6, with six hit points each.
BRAWL = """
game = "fast"
party = ["Criminal"]
foes = ["Convict"]
band = "Adjacent"
"""


def plan(text, **files):
    return read_encounter(text.encode(), lambda name: files[name.removesuffix(".json")])


def example(game):
    return plan((EXAMPLES / f"{game}.toml").read_text("utf-8"))


def report(plan, runs, seed=0):
    tally = Tally(stage(plan))
    tally.add(play_batch(plan, seed, range(runs), None))
    return tally.report()


def holds(report, exact):
    low, high = report.interval
    return low <= exact <= high

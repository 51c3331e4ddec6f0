"""Reading a random table from a list, a Markdown table or rows copied from a spreadsheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import groupby, pairwise
from typing import NamedTuple

from tableside.engine import Refused, listed, require
from tableside.engine.names import visible

ROW_LIMIT = 1000
_MOST_DICE, _MOST_SIDES = 20, 10_000
_MOST_HEADINGS = 3  # lines above numbered rows: a title, a header and so on
_DIE = re.compile(r"(?<!\w)(\d{0,3})d(\d{1,6}|%|f)(?!\w)(?: ?([-+−]) ?(\d{1,4})(?!\w))?", re.I)
_NUMBER = r"[-−–+]?\d{1,5}"
_RANGE = re.compile(
    rf"(?P<under><=?|≤)?(?P<low>{_NUMBER})(?:\s*(?:[-‐‑‒–—−~]|to|\.\.+)\s*(?P<high>{_NUMBER}))?"
    r"(?:(?P<up>\+| or (?:more|higher|above))|(?P<down> or (?:less|lower|below|fewer)))?",
    re.I,
)
_NUMBERED = re.compile(rf"\(?({_RANGE.pattern})(?:[.):]+(?!\d)|\s+[-–—=:](?=\s)|\s|$)", re.I)
_SEPARATED = re.compile(rf'\s*"?{_RANGE.pattern}"?\s*(?P<by>[;,])(?!\d{{3}}\b)', re.I)
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = re.compile(rf"\d\d?[-. ]+{_MONTH}\.?|{_MONTH}-\d\d?|\d+([-/.])\d+\1\d+", re.I)
_FIRST = re.compile(r"[<≤]|0*1(?!\d)")
_RULE = re.compile(r"[\s|:]*-[-\s|:]*")
_FENCE = re.compile(r"^```\w*\s*?$", re.MULTILINE)
_BULLET = re.compile(r"\s*[-*+•]\s+")
_D66 = [tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7)]


class Die(NamedTuple):
    number: int
    sides: int  # 0 for Fate dice
    bonus: int = 0

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.number if self.number > 1 else ''}d{self.sides or 'F'}{bonus}"

    @property
    def totals(self) -> Sequence[int]:
        low, high = (1, self.sides) if self.sides else (-1, 1)
        return range(self.number * low + self.bonus, self.number * high + self.bonus + 1)


class Row(NamedTuple):
    low: int
    high: int
    text: str


class Rows(NamedTuple):
    die: Die
    rows: Sequence[Row]
    by_digits: bool = False  # a d66: one d6 for the tens, and one for the ones

    def find(self, total: int) -> str:
        return next(row.text for row in self.rows if row.low <= total <= row.high)


def read_rows(text: str) -> Rows:
    """Raises `Refused`, naming every number that has no row, or two, or cannot be rolled."""
    text = _FENCE.sub("", text.replace("\ufeff", "").replace("\xa0", " "))
    headings, rows = _die_column_first(*_cells(text))
    for cells in rows:
        _refuse_a_date(cells)
    numbers = [_numbered(cells) for cells in rows]
    first = next((at for at, it in enumerate(numbers) if it), 0)
    count = sum(map(bool, numbers))
    is_numbered = 2 * count > len(rows) - min(first, _MOST_HEADINGS) and count >= first
    is_numbered &= count == 1 or len({it[0] for it in numbers if it}) > 1  # as in 1. 1. 1.
    if not (all(numbers[first:]) or _die_in(headings + rows[:first])):  # "2 spoons", "A bottle"
        is_numbered &= any(it and _FIRST.match(it[0]) for it in numbers)
    if is_numbered and (count > 1 or len(rows) == 1 or _die_in(headings + rows[:first])):
        headings += rows[:first]
        return _by_ranges(headings, _ranges(headings, rows[first:]))
    if count > 1 and len({it[0] for it in numbers if it}) == 1 and count == len(rows):
        rows = [it[1] for it in numbers if it]
    return _by_places(headings, rows)


def _cells(text: str) -> tuple[list[list[str]], list[list[str]]]:
    """The lines that are known to be headings, and the others. Each is a list of its cells."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    require(len(lines) <= 5 * ROW_LIMIT, f"A random table has at most {ROW_LIMIT:,} rows.")
    rule = next((at for at, it in enumerate(lines) if "|" in it and _RULE.fullmatch(it)), 0)
    if rule or (lines and all("|" in re.sub(r"\[\[[^\[\]]*\]\]", "", it) for it in lines)):
        split = [re.split(r"(?<!\\)\|", line) for line in lines if not _RULE.fullmatch(line)]
        rows = _filled([cell.replace("\\|", "|").strip("* ") for cell in it] for it in split)
        above = len(_filled(line.split("|") for line in lines[:rule]))
        return rows[:above], rows[above:]
    if by := _separator(lines):
        try:
            return [], _filled(csv.reader(StringIO(text, newline=None), delimiter=by, strict=True))
        except csv.Error:  # its quotation marks are only words
            return [], _filled(line.split(by) for line in lines)
    lines = [line for line in lines if not _RULE.fullmatch(line)]
    above = next((at for at, it in enumerate(lines) if not re.match(r"#+ |.*:$", it)), 0)
    rows = [[_BULLET.sub("", line, 1) if _BULLET.match(line) else line] for line in lines]
    return rows[:above], _filled(rows[above:])


def _separator(lines: list[str]) -> str:
    """A comma in a plain row is only a comma, unless it follows a range or a header's die."""
    after_ranges = Counter(found["by"] for line in lines if (found := _SEPARATED.match(line)))
    for by in ";,":
        headers = (line.split(by) for line in lines[:_MOST_HEADINGS] if by in line)
        has_header = any(_DIE.fullmatch(cell.strip('" ')) for it in headers for cell in it)
        if lines and (has_header or 2 * after_ranges[by] >= len(lines)):
            return by
    return "\t" if any("\t" in line for line in lines) else ""


def _die_column_first(
    headings: list[list[str]], rows: list[list[str]]
) -> tuple[list[list[str]], list[list[str]]]:
    def turned(cells: list[str]) -> list[str]:
        at = min(column, len(cells) - 1)
        return [cells[at], *cells[:at], *cells[at + 1 :]]

    for header in [*headings[-1:], *rows[:_MOST_HEADINGS]]:
        column = next((at for at, cell in enumerate(header) if _DIE.fullmatch(cell)), 0)
        if (
            column
            and not _numbered(header)
            and _RANGE.fullmatch(turned(rows[-1] if rows else header)[0])
        ):
            return headings, list(map(turned, rows))
    return headings, rows


def _filled(rows: Iterable[list[str]]) -> list[list[str]]:
    tidy = ([" ".join(cell.split()) for cell in cells if visible(cell).strip()] for cells in rows)
    return [cells for cells in tidy if cells]


def _numbered(cells: list[str]) -> tuple[str, list[str]] | None:
    """A row's range, and the rest of it."""
    if len(cells) > 1:
        span = cells[0].rstrip(".):")
        return (span, cells[1:]) if _RANGE.fullmatch(span) else None
    found = _NUMBERED.match(cells[0])
    return (found[1], [cells[0][found.end() :].strip()]) if found else None


def _refuse_a_date(cells: list[str]) -> None:
    advice = "A spreadsheet may have made it from a range: set that column to text."
    require(len(cells) < 2 or not _DATE.fullmatch(cells[0]), f"“{cells[0]}” is a date. {advice}")


def _ranges(headings: list[list[str]], rows: list[list[str]]) -> list[tuple[str, str]]:
    header = headings[-1] if headings else []
    if len(header) > 3 and len(header) % 2 == 0 and len(set(header[::2])) == 1:  # side by side
        rows = [cells[at : at + 2] for cells in rows for at in range(0, len(cells), 2)]
    if _has_two_ends(rows):
        rows = [[f"{low} to {high}", *rest] for low, high, *rest in rows]
    ranges = []
    for cells in rows:
        if not (found := _numbered(cells)):
            raise Refused(f"The row “{cells[0][:60]}” has no number, but the others have.")
        ranges.append((found[0], " · ".join(found[1]) or found[0]))
    return ranges


def _has_two_ends(rows: list[list[str]]) -> bool:
    """A column for each range's start and one for its end, each row following from the last."""
    if not all(len(it) > 2 and all(re.fullmatch(r"-?\d{1,5}", n) for n in it[:2]) for it in rows):
        return False
    follows = (int(now[0]) == int(last[1]) + 1 for last, now in pairwise(rows))
    return any(follows) and all(int(it[0]) <= _value(it[1]) for it in rows)


def _die_in(headings: Sequence[list[str]]) -> Die | None:
    found = (it for cells in reversed(headings) for it in _DIE.finditer(" ".join(cells)))
    if not (die := next(found, None)):
        return None
    sides = {"%": 100, "f": 0}.get(die[2].lower())
    number, sides = int(die[1] or 1), int(die[2]) if sides is None else sides
    most = f"{_MOST_DICE} dice of up to {_MOST_SIDES:,} sides"
    fits = 0 < number <= _MOST_DICE and number * sides <= _MOST_SIDES
    require(fits and die[2].strip("0"), f"A table cannot use {die[0]}: it rolls up to {most}.")
    return Die(number, sides, int(die[4] or 0) * (1 if die[3] == "+" else -1))


def _by_places(headings: list[list[str]], rows: list[list[str]]) -> Rows:
    """Rows without numbers. The first is a header if it begins with a die that fits the rest."""
    if rows and (found := _DIE.match(rows[0][0])) and not headings:
        is_alone = found[0] == rows[0][0]
        sides = int(found[2]) if found[2].isdecimal() and not found[1].strip("1") else 0
        if is_alone or (not found[1] and sides == len(rows) - 1):
            headings, rows = rows[:1], rows[1:]
    _require_rows(len(rows))
    die = _die_in(headings) or Die(1, len(rows))
    by_digits = die == Die(1, 66) and len(rows) == len(_D66)
    totals = _D66 if by_digits else die.totals
    advice = "Number the rows, or leave the die out."
    fault = f"A {die} has {len(totals):,} results, but there are {len(rows):,} rows. {advice}"
    require(len(totals) == len(rows), fault)
    placed = [Row(at, at, " · ".join(cells)) for at, cells in zip(totals, rows, strict=True)]
    return Rows(die, placed, by_digits)


def _require_rows(count: int) -> None:
    require(count, "A random table needs a row.")
    require(count <= ROW_LIMIT, f"A random table has at most {ROW_LIMIT:,} rows.")


def _value(number: str) -> int:
    """Percentile dice show 100 as 00."""
    if len(number) > 1 and not number.strip("0"):
        return int(f"1{number}")
    return int(re.sub("[−–]", "-", number))


def _row(span: str, text: str, totals: Sequence[int]) -> Row:
    """With no totals to go by, a range that is open at one end stops at its number."""
    found = _RANGE.fullmatch(span)
    assert found
    low, high = _value(found["low"]), _value(found["high"] or found["low"])
    if totals and 0 not in totals and not high:  # a d10 shows 10 as 0
        low, high = low or totals[-1], totals[-1]
    if found["under"] == "<":
        low = high = low - 1
    require(low <= high, f"The range {span} runs backwards.")
    if totals and found["up"]:
        high = max(high, totals[-1])
    if totals and (found["down"] or found["under"]):
        low = min(low, totals[0])
    return Row(low, high, text)


def _by_ranges(headings: list[list[str]], ranges: list[tuple[str, str]]) -> Rows:
    _require_rows(len(ranges))
    die = _die_in(headings) or _die_for([_row(*each, ()) for each in ranges])
    rows = [_row(*each, die.totals) for each in ranges]
    by_digits = die == Die(1, 66) and all(it.low in _D66 and it.high in _D66 for it in rows)
    if faults := list(_faults(rows, _D66 if by_digits else die.totals, die)):
        raise Refused(" ".join(faults))
    return Rows(die, sorted(rows), by_digits)


def _die_for(rows: list[Row]) -> Die:
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    require(high - low < _MOST_SIDES, f"A table's die has at most {_MOST_SIDES:,} sides.")
    if (low, high) == (11, 66):
        return Die(1, 66)
    if 1 < low <= 4 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        return Die(low, high // low)
    advice = "Put its die on the first line. If the numbers are words, spell the first one out."
    require(low <= 1, f"This table’s rows start at {low}. {advice}")
    return Die(1, high - low + 1, low - 1)


def _faults(rows: list[Row], totals: Sequence[int], die: Die) -> Iterator[str]:
    steps = Counter[int]()
    for row in rows:
        steps[row.low] += 1
        steps[row.high + 1] -= 1
    depth, rows_at = 0, {}
    for number in range(min(*steps, totals[0]), max(*steps, totals[-1]) + 1):
        rows_at[number] = depth = depth + steps.get(number, 0)
    if twice := [it for it in totals if rows_at[it] > 1]:
        yield f"Rows overlap at {_spans(twice)}."
    if missing := [it for it in totals if not rows_at[it]]:
        yield f"No row has {_spans(missing)}."
    if beyond := [it for it, has in rows_at.items() if has and not totals[0] <= it <= totals[-1]]:
        yield f"A {die} cannot roll {_spans(beyond)}."


def _spans(numbers: list[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0])]
    spans = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return listed(spans if len(spans) <= 10 else [*spans[:10], "more"])

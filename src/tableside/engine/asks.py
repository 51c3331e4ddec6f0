"""The open fields of an offer: what each allows, its default, and a random legal answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import count
from random import Random
from typing import Any, ClassVar

from tableside.engine.model import clean_text, require
from tableside.engine.story import listed

Value = str | int | bool | None


@dataclass(slots=True, unsafe_hash=True)  # frozen ones take three times as long to make
class Option:
    value: Value
    label: str
    hint: str = ""
    die: int = 0  # drawn beside the label
    rare: bool = False  # folded away on the page, if its Choice submits
    cost: str = ""  # shown in a list that is browsed


@dataclass(frozen=True)
class Ask:
    """One question. The name is a field of the move, or `field.key` for a key of a dict."""

    type: ClassVar[str]
    name: str
    label: str
    _: KW_ONLY
    default: Any = None
    hint: str = ""
    leads: bool = False  # later asks, or the label or cost, depend on this answer
    rare: bool = False  # folded away on the page
    step: str = ""  # the heading that this ask and those after it stand under

    @property
    def preselected(self) -> Any:
        return self.default

    def accept(self, answer: Any) -> Any:
        """The answer as the move should hold it, or a refusal that says what is allowed."""
        raise NotImplementedError

    def sample(self, random: Random) -> Any:
        raise NotImplementedError

    def wording(self, answer: Any) -> str:
        return str(answer)


def _holds(values: Sequence[Any], answer: Any) -> bool:
    # True == 1 in Python, but a flag is no answer to a question about numbers.
    return any(v == answer and isinstance(v, bool) == isinstance(answer, bool) for v in values)


@dataclass(frozen=True)
class _Listing(Ask):
    options: Sequence[Option]
    browse: bool = field(default=False, kw_only=True)  # can be searched and compared

    @property
    def values(self) -> list[Value]:
        return [option.value for option in self.options]

    def _option(self, answer: Any) -> Option:
        if not _holds(self.values, answer):
            labels = (option.label for option in self.options[:12])
            allowed = listed((f"“{it}”" if "," in it else it for it in labels), "or")
            require(False, f"{self.label}: that is not on offer. Choose {allowed or 'nothing'}.")
        return self.options[self.values.index(answer)]


@dataclass(frozen=True)
class Choice(_Listing):
    """One of the options; the first, unless a default is given."""

    type = "choice"
    submits: bool = field(default=False, kw_only=True)  # each option is a button that moves

    @property
    def preselected(self) -> Any:
        return self.default if _holds(self.values, self.default) else self.options[0].value

    def accept(self, answer: Any) -> Any:
        return self._option(answer).value

    def sample(self, random: Random) -> Any:
        return random.choice(self.values)

    def wording(self, answer: Any) -> str:
        return self._option(answer).label


@dataclass(frozen=True)
class Choices(_Listing):
    """Some of the options, each at most once."""

    type = "choices"
    least: int = field(default=0, kw_only=True)
    most: int | None = field(default=None, kw_only=True)

    @property
    def preselected(self) -> Any:
        if self.default is None:
            return self.values[: self.least]
        return [value for value in self.default if _holds(self.values, value)]

    @property
    def _most(self) -> int:
        return len(self.options) if self.most is None else min(self.most, len(self.options))

    def accept(self, answer: Any) -> Any:
        require(isinstance(answer, list | tuple), f"{self.label} must be a list.")
        chosen = [self._option(each).value for each in answer]
        require(len(set(chosen)) == len(chosen), f"{self.label}: choose each only once.")
        require(len(chosen) >= self.least, f"{self.label}: choose at least {self.least}.")
        require(len(chosen) <= self._most, f"{self.label}: choose at most {self._most}.")
        return chosen

    def sample(self, random: Random) -> Any:
        return random.sample(self.values, random.randint(self.least, self._most))

    def wording(self, answer: Any) -> str:
        return listed(self._option(each).label for each in answer) or "none"


@dataclass(frozen=True)
class Flag(Ask):
    type = "flag"

    @property
    def preselected(self) -> Any:
        return bool(self.default)

    def accept(self, answer: Any) -> Any:
        require(isinstance(answer, bool), f"{self.label} must be true or false.")
        return answer

    def sample(self, random: Random) -> Any:
        return random.random() < 0.5

    def wording(self, answer: Any) -> str:
        return "yes" if answer else "no"


@dataclass(frozen=True)
class Number(Ask):
    """A whole number from `least` to `most`."""

    type = "number"
    least: int
    most: int

    @property
    def preselected(self) -> Any:
        return self.least if self.default is None else self.default

    def accept(self, answer: Any) -> Any:
        within = type(answer) in (int, float) and self.least <= answer <= self.most
        require(
            within and answer == int(answer),
            f"{self.label} must be a whole number from {self.least} to {self.most}.",
        )
        return int(answer)

    def sample(self, random: Random) -> Any:
        near = self.preselected + random.randint(-5, 5)  # wide ranges have absurd far ends
        return min(max(near, self.least), self.most)


@dataclass(frozen=True)
class Text(Ask):
    """A line of text, or with `long`, paragraphs."""

    type = "text"
    _: KW_ONLY
    suggestions: Sequence[str] = ()
    required: bool = False
    long: bool = False

    @property
    def preselected(self) -> Any:
        return self.default or ""

    def accept(self, answer: Any) -> Any:
        require(isinstance(answer, str), f"{self.label} must be text.")
        return clean_text(answer, self.label, long=self.long, required=self.required)

    def sample(self, random: Random) -> Any:
        if self.suggestions:
            return random.choice(self.suggestions)
        return self.preselected or (f"Untitled {random.getrandbits(24):x}" if self.required else "")

    def wording(self, answer: Any) -> str:
        return f"“{answer}”"


@dataclass(frozen=True)
class Assign(Ask):
    """Deal out dice, one to each slot. The answer maps each slot to a size."""

    type = "assign"
    slots: Mapping[str, str]  # key: label
    dice: Sequence[int]

    @property
    def preselected(self) -> Any:
        return self.default or dict(zip(self.slots, self.dice, strict=True))

    def accept(self, answer: Any) -> Any:
        whole = isinstance(answer, dict) and answer.keys() == self.slots.keys()
        dealt = list(answer.values()) if whole else []
        require(
            all(type(die) is int for die in dealt) and sorted(dealt) == sorted(self.dice),
            f"{self.label}: give {listed(f'd{die}' for die in self.dice)} "
            f"to {listed(self.slots.values())}, one each.",
        )
        return {slot: answer[slot] for slot in self.slots}

    def sample(self, random: Random) -> Any:
        return dict(zip(self.slots, random.sample(self.dice, len(self.dice)), strict=True))


@dataclass(frozen=True)
class Pool(Ask):
    """A handful of dice, sizes repeating freely. The answer lists them, largest first."""

    type = "pool"
    sizes: Sequence[int]
    least: int = field(default=1, kw_only=True)
    most: int = field(default=10, kw_only=True)

    @property
    def preselected(self) -> Any:
        return list(self.default or [self.sizes[0]] * self.least)

    def accept(self, answer: Any) -> Any:
        require(
            isinstance(answer, list | tuple)
            and self.least <= len(answer) <= self.most
            and all(type(die) is int and die in self.sizes for die in answer),
            f"{self.label}: take {self.least} to {self.most} dice, "
            f"each {listed((f'd{size}' for size in self.sizes), 'or')}.",
        )
        return sorted(answer, reverse=True)

    def sample(self, random: Random) -> Any:
        return random.choices(self.sizes, k=random.randint(self.least, min(self.most, 4)))

    def wording(self, answer: Any) -> str:
        return " ".join(f"d{die}" for die in answer)


class Later(Sequence[Ask]):
    """Asks that a generator gives as they are needed. A page's button needs only the first.

    The generator must not refuse, since by then the move is on offer. With `form`, it is sure to
    give a question with more than one answer, and a button needs none of it.
    """

    def __init__(self, asks: Iterable[Ask], *, form: bool = False) -> None:
        self.form = form
        self._given: list[Ask] = []
        self._rest = iter(asks)

    def __iter__(self) -> Iterator[Ask]:
        for place in count():
            if place == len(self._given):
                if (ask := next(self._rest, None)) is None:
                    return
                self._given.append(ask)
            yield self._given[place]

    def __getitem__(self, place: Any) -> Any:
        return list(self)[place]

    def __len__(self) -> int:
        return sum(1 for _ in self)


def under(step: str, asks: Iterable[Ask]) -> list[Ask]:
    """These asks, beneath one heading."""
    return [ask if at else replace(ask, step=step) for at, ask in enumerate(asks)]

"""From a short TOML file to a plan."""

import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tableside import registry
from tableside.engine import (
    Ask,
    Choice,
    Choices,
    Game,
    Offers,
    Option,
    Payload,
    Refused,
    Rehearsal,
    look_up,
    require,
)
from tableside.engine.arrivals import arrival
from tableside.files import read_character, read_table
from tableside.files.parsing import as_text
from tableside.files.toml_mistakes import pasting_advice
from tableside.forecast.plans import Plan, encounter_offers, stage
from tableside.forecast.players import tactics_of

ENCOUNTER_LIMIT = 256 * 1024
_READY_FOE = {"move": "add_foe", "scene": "", "hidden": False}
MOST_COPIES = 12
_OWN_KEYS = ("game", "encounter", "table", "house_rules", "cast")


def read_encounter(data: bytes, read_file: Callable[[str], bytes]) -> Plan:
    """`read_file` fetches the exports that it names. Raises `Refused`, with the place."""
    lines = _parse(data)
    table = _table(lines, read_file)
    game, cast = table.game, _Cast(table, read_file)
    kinds = {each.slug: each.slug for each in tactics_of(game).encounters}
    require(kinds, f"{game.title} has no forecasts.")
    with _at("encounter"):
        kind = look_up(lines.get("encounter", next(iter(kinds))), kinds, "encounter")
    with _at("house_rules"):
        for name in _as_list(lines.get("house_rules", [])):
            rule = look_up(name, {key: key for key in game.switches}, "house rule")
            if not table.state.switched(rule):
                table.play("set_house_rule", rule=rule, on=True)
    answers = {key: value for key, value in lines.items() if key not in _OWN_KEYS}
    for key in ("cast", "party", "foes"):
        with _at(key):
            entries = _as_list(lines.get(key, []))
            whos = [who for entry in entries for who in cast.enter(entry, fresh=key == "cast")]
        if key in answers:
            answers[key] = whos
    if "party" in answers and "carry_on" not in answers:
        answers["carry_on"] = None
    payload = answered(encounter_offers(game, table.state), {"move": kind}, answers)
    plan = Plan.of(game, table.state, payload)
    stage(plan)
    return plan


def _parse(data: bytes) -> dict[str, Any]:
    require(len(data) <= ENCOUNTER_LIMIT, f"The file is over {ENCOUNTER_LIMIT >> 10} KB.")
    with as_text(data) as file:
        text = file.read()
    require(text.strip(), "The file is empty.")
    require(not text.lstrip().startswith("{"), 'This is JSON. Name an export as table = "FILE".')
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(f"The file is not TOML: {error}.{pasting_advice(text)}") from None


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{place}: {refusal}") from None


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _table(lines: Mapping[str, Any], read_file: Callable[[str], bytes]) -> Rehearsal[Any]:
    games: dict[str, Game[Any]] = {}
    for each in registry.games():
        games |= {each.key: each, each.title: each}
    with _at("game"):
        game = look_up(lines["game"], games, "game") if "game" in lines else None
        keys = ", ".join(registry.installed())
        require(game or "table" in lines, f"The file must name one of {keys}.")
    if game and "table" not in lines:
        return Rehearsal(game, game.state(), 0, "file")
    with _at("table"):
        require(isinstance(lines["table"], str), "It must be the name of a file, in quotes.")
        read = read_table(read_file(lines["table"]))
        exported = games[read.file.game]
        require(game in (None, exported), f"That is a table of {exported.title}.")
    return Rehearsal(exported, read.state, 0, "file")


class _Cast:
    """Finds or makes the characters that a file lists."""

    def __init__(self, table: Rehearsal[Any], read_file: Callable[[str], bytes]) -> None:
        self._read_file = read_file
        self._table, self._tactics = table, tactics_of(table.game)
        subject = dict(self._tactics.catalogue)
        offers = table.offers(table.gm).all(subject.pop("move"), **subject)
        self._catalogue = {offer.label: offer.payload for offer in offers}
        bestiary = table.game.bestiary
        self._ready_foes = bestiary.listed(table.state) if bestiary else {}
        self._makers = {**self._tactics.makers, **({"ready-made": _READY_FOE} if bestiary else {})}
        self._unplaced = [each for each in table.state.characters.values() if not each.retired]

    def enter(self, entry: Any, *, fresh: bool) -> list[str]:
        lines = dict(entry) if isinstance(entry, dict) else {"name": entry}
        if isinstance(lines.get("name"), str) and lines["name"].lower().endswith(".json"):
            lines["file"] = lines.pop("name")
        name, count = lines.get("file") or lines.pop("name", None), lines.pop("count", 1)
        require(
            isinstance(name, str) and name.strip(),
            'Give each as "Name", or as { name = "Name", … }.',
        )
        countable = type(count) is int and 1 <= count <= MOST_COPIES
        require(countable, f"{name}: count must be a whole number from 1 to {MOST_COPIES}.")
        whos = [who for _ in range(count) for who in self._one(name, dict(lines))]
        if fresh:
            self._unplaced += map(self._table.state.character, whos)
        return whos

    def _one(self, name: str, lines: dict[str, Any]) -> list[str]:
        known: dict[str, Any] = self._catalogue | {it.name: it for it in reversed(self._unplaced)}
        if lines.pop("file", None):
            with _at(name):
                adjust(self._table, who := self._bring_in(name), lines)
            return [who]
        if "new" in lines:
            with _at(name):
                maker = look_up(lines.pop("new"), self._makers, "kind of new character")
                if maker is _READY_FOE:
                    name = look_up(name, {each: each for each in self._ready_foes}, "ready foe")
                return self._play(maker, {"name": name, **lines})
        try:
            found = look_up(name, known, "character")
        except Refused as refusal:
            kinds = " or ".join(f'new = "{kind}"' for kind in self._makers)
            advice = f" To make one up, add {kinds}." if lines and kinds else ""
            raise Refused(f"{refusal}{advice}") from None
        if isinstance(found, dict):
            whos = self._play(found, {})
        else:
            self._unplaced.remove(found)
            whos = [found.id]
        with _at(name):
            adjust(self._table, whos[0], lines)
        return whos

    def _bring_in(self, file: str) -> str:
        read, table = read_character(self._read_file(file)), self._table
        read.require_game(table.game)
        move = arrival(table.game, who := table.new_key(), read.packed.model_dump(mode="json"))
        table.apply(table.gm, move)
        return who

    def _play(self, move: Payload, answers: Mapping[str, Any]) -> list[str]:
        payload = answered(self._table.offers(self._table.gm), move, answers)
        return self._table.play(payload.pop("move"), **payload)


class AnyOf(list[str]):
    """An answer that is as many of these characters as are on offer, and as it takes."""


def adjust(table: Rehearsal[Any], who: str, lines: Mapping[str, Any]) -> None:
    """Whatever the game does not know is a correction to the sheet."""
    outfit = tactics_of(table.game).outfit
    if rest := {key: it for key, it in lines.items() if not outfit(table, who, key, it)}:
        move = {"move": "correct", "subject": who}
        payload = answered(table.offers(table.gm), move, {"values": rest})
        table.play(payload.pop("move"), **payload)


def flattened(
    answers: Mapping[str, Any], whole: Collection[str] = (), prefix: str = ""
) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in answers.items():
        if isinstance(value, dict) and prefix + key not in whole:
            found |= flattened(value, whole, f"{prefix}{key}.")
        else:
            found[prefix + key] = value
    return found


def answered(offers: Offers[Any], move: Payload, given: Mapping[str, Any]) -> dict[str, Any]:
    """The payload for answers written by name. Later asks may hang on earlier answers."""
    payload, seen = dict(move), dict[str, Ask]()
    asks = offers.preview(payload).offer.asks
    while ask := next((each for each in asks if each.name not in seen), None):
        seen[ask.name] = ask
        if ask.name in (answers := flattened(given, set(seen))):
            with _at(ask.name.removeprefix("values.")):
                payload[ask.name] = ask.accept(_meant(ask, answers[ask.name]))
            asks = offers.preview(payload).offer.asks if ask.leads else asks
    known = {name.removeprefix("values."): name for name in (*seen, *_OWN_KEYS)}
    for name, value in flattened(given, set(seen)).items():
        if name not in seen and value is not None:
            near = look_up(name.removeprefix("values."), known, "setting here")
            raise Refused(f"{name}: write it as {near.removeprefix('values.')}.")
    return payload


def _meant(ask: Ask, answer: Any) -> Any:
    """An option may be given by its value or its label."""

    def pick(options: list[Option], given: Any) -> Any:
        if not isinstance(given, str) or any(given == each.value for each in options):
            return given
        named = {each.value: each.value for each in options if isinstance(each.value, str)}
        return look_up(given, {each.label: each.value for each in options} | named, "choice")

    if isinstance(answer, AnyOf) and isinstance(ask, Choice | Choices):
        able = [who for who in answer if who in ask.values]
        require(able or isinstance(ask, Choices), "Nobody of that name is on offer for it.")
        return able[: ask.most] if isinstance(ask, Choices) else able[0]
    if isinstance(ask, Choices):
        return [pick(list(ask.options), each) for each in _as_list(answer)]
    if isinstance(ask, Choice):
        return pick(list(ask.options), answer)
    return False if answer is None else answer

"""What goes along to another table."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from tableside.games.fast.model.catalogue import ABILITIES, GEAR, POWERS, TABLES, Gear, Power
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.state import MOST_OF_EACH, State
from tableside.games.fast.rules.play import Play
from tableside.plugin import Carrier, listed, require

Homebrew = TypeVar("Homebrew", Gear, Power)


def _shift(sheet: Figure, seconds: int) -> None:
    """In a file, times count from the moment of export."""
    for effect in sheet.effects:
        effect.until = None if effect.until is None else max(0, effect.until + seconds)
    for exposure in sheet.exposures:
        exposure.due = max(0, exposure.due + seconds)
    sheet.rest_day_ends = max(0, sheet.rest_day_ends + seconds)


def _add(
    brought: dict[str, Homebrew], own: dict[str, Homebrew], book: dict[str, Homebrew], field: str
) -> dict[str, str]:
    """Returns the names of what is new here, by key."""
    for key, each in brought.items():
        same = (book | own).get(key, each) == each
        require(same, f"carried.{field}.{key}: that is something else at this table.")
    new = {key: each for key, each in brought.items() if key not in book | own}
    require(len(own | new) <= MOST_OF_EACH, f"The catalogue holds {MOST_OF_EACH} of each kind.")
    own |= new
    return {key: each.name for key, each in new.items()}


class SheetCarrier(Carrier[State]):
    set_up_fields = ("own_gear", "own_powers", "own_entries", "secret_homebrew")

    def allowed(self, sheet: Figure) -> Mapping[str, Collection[Any]]:
        dice = ("*.dice", "*.rating", "other_form.*", "drained", "picks", "acid", "momentum")
        large = ("most_hit_points", "armor", "adapted", "corroded", "*.radius", "*.stream")
        return {
            **dict.fromkeys((*large, "*.until", "*.due", "rest_day_ends"), range(10**12)),
            "effects.*.dice": range(-999, 1000),
            **dict.fromkeys(dice, range(1000)),
            **dict.fromkeys(("hit_points", "shields"), range(sheet.most_hit_points + 1)),
            "exposures.*.ability": ABILITIES,
            "exposures.*.every": range(1, 10**9),
            "recoveries": range(100_000),
            "technology": range(len(TABLES.technology)),
            "tokens": range(3),
            "ftl": range(26),
        }

    def pack(self, view: State, sheet: Figure) -> dict[str, Any]:
        sheet.aboard, sheet.set_aside = [], 0
        sheet.effects = [effect for effect in sheet.effects if effect.by in ("", sheet.id)]
        for item in sheet.items:
            item.used_by = [who for who in item.used_by if who == sheet.id]
        _shift(sheet, -view.clock)
        keys = sheet.catalogue_keys
        return {
            "own_gear": {key: each for key, each in view.own_gear.items() if key in keys},
            "own_powers": {key: each for key, each in view.own_powers.items() if key in keys},
        }

    def unpack(self, play: Play, sheet: Figure, packed: State) -> None:
        state, (old,) = play.state, packed.characters
        _shift(sheet, state.clock)
        for things in (sheet.items, sheet.potions, sheet.effects, sheet.exposures):
            for each in things:
                each.id = play.new_id()
        for item in sheet.items:
            item.used_by = [sheet.id] if item.used_by else []
        for effect in sheet.effects:
            effect.by = effect.by and sheet.id
            effect.key = effect.key.replace(f" {old}", f" {sheet.id}")
        new = _add(packed.own_gear, state.own_gear, GEAR, "own_gear")
        if new := new | _add(packed.own_powers, state.own_powers, POWERS, "own_powers"):
            state.secret_homebrew += new if sheet.hidden or state.is_closed(sheet.id) else ()
            play.say(f"New in the catalogue: {listed(new.values())}.", sheet=[sheet.id])

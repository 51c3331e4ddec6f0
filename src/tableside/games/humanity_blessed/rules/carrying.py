"""What goes along to another table."""

from collections.abc import Collection, Mapping
from typing import Any

from tableside.games.humanity_blessed.model.catalogue import CATALOGUE, DICE
from tableside.games.humanity_blessed.model.characters import Person
from tableside.games.humanity_blessed.model.conditions import EFFECTS
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.play import Play
from tableside.plugin import Carrier, rekeyed


class SheetCarrier(Carrier[State]):
    set_up_fields = (
        *("added_stat", "added_name", "added_scope", "values", "backstory", "species", "magic"),
        *("boon_tiers", "awards", "lucky", "hardship"),
    )

    def allowed(self, sheet: Person) -> Mapping[str, Collection[Any]]:
        return {
            **dict.fromkeys(("usual_die", "stats.*"), DICE),
            **dict.fromkeys(("origin", "lifestyle"), ("", *CATALOGUE.lifestyles)),
            **dict.fromkeys(("blessings", "conditions.*.level", "*.aids.*"), range(100)),
            "values": ("", *CATALOGUE.values),
            "abilities.*.stored": range(-9999, 10_000),
            "dice_spent": range(10**9),
            "cap": range(11),
        }

    def pack(self, view: State, sheet: Person) -> dict[str, Any]:
        """Loans go home, and what lasts for rounds or concerns someone else ends."""
        own = {key: it for key, it in sheet.abilities.items() if not (it.lent_by or it.until)}
        for other in view.characters.values():
            own |= {
                k: it.model_copy() for k, it in other.abilities.items() if it.lent_by == sheet.id
            }
        for owned in own.values():
            owned.lent_by, owned.named, owned.tried = "", [], False
        sheet.abilities = own
        sheet.conditions = [
            each.model_copy(update={"since": 0})
            for each in sheet.conditions
            if not each.until and each.kind not in ("agreeable", *EFFECTS)
        ]
        sheet.awed, sheet.cool_again_after, sheet.haunt_present = [], None, False
        sheet.kind, sheet.summoner = "npc" if sheet.kind == "summon" else sheet.kind, ""
        return {"added_stat": view.added_stat, "added_name": view.added_name}

    def unpack(self, play: Play, sheet: Person, packed: State) -> None:
        sheet.items = rekeyed(play, sheet.items)
        stat, state = packed.added_stat, play.state
        if stat and (stat, packed.added_name) != (state.added_stat, state.added_name):
            sheet.conditions = [each for each in sheet.conditions if each.about != stat]
            due = sheet.upgrades.overcharges_due
            sheet.overcharges = [each for each in sheet.overcharges if each != stat]
            sheet.upgrades.overcharges_due = [each for each in due if each != stat]
            for owned in sheet.abilities.values():
                owned.aids.pop(stat, None)
            if die := sheet.stats.pop(stat, None):
                told = f"This game has no {packed.added_name}, so {sheet.name} leaves that d{die}."
                play.say(told, sheet=[sheet.id])

"""What goes along to another table."""

from collections.abc import Collection, Mapping
from typing import Any

from tableside.games.script.model.characters import Enemy, Hero
from tableside.games.script.model.state import State
from tableside.games.script.rules.play import Play
from tableside.plugin import Carrier, listed, rekeyed


class SheetCarrier(Carrier[State]):
    set_up_fields = (
        *("game_type", "xp_scale", "skills", "speed", "unarmed_damage", "crisis_name"),
        *("own_rules", "homebrew_items", "homebrew_perks"),
    )

    def allowed(self, sheet: Hero | Enemy) -> Mapping[str, Collection[Any]]:
        signed = dict.fromkeys(("hindrances.*.difficulty", "perks.*.speed"), range(-999, 1000))
        if isinstance(sheet, Enemy):
            return signed
        return signed | {
            "xp": range(10**9),
            "health": range(sheet.most_health + 1),
            "focus": range(sheet.most_focus + 1),
        }

    def pack(self, view: State, sheet: Hero | Enemy) -> dict[str, Any]:
        sheet.stunned = sheet.pinned = sheet.in_cover = False
        if isinstance(sheet, Enemy):
            return {}
        sheet.crit, sheet.splinter, sheet.crisis_offered, sheet.habits = None, None, False, {}
        return {
            "skills": {key: view.trait_name(key) for key, level in sheet.skills.items() if level},
            # Without it, health and focus would be refitted to other maximums on the way.
            "house_rules": [rule for rule in view.house_rules if rule == "pools-by-level"],
        }

    def unpack(self, play: Play, sheet: Hero | Enemy, packed: State) -> None:
        if isinstance(sheet, Hero):
            sheet.items = rekeyed(play, sheet.items)
            play.state.fit_pools()
            if lacking := [it for key, it in packed.skills.items() if key not in play.state.skills]:
                told = f"This game has no {listed(lacking, 'or')}"
                play.say(f"{told}: {sheet.name}’s levels there wait until the GM adds the skill.")

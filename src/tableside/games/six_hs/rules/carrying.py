"""What goes along to another table."""

from collections.abc import Collection, Mapping
from typing import Any

from tableside.games.six_hs.model.characters import LIST_LIMIT, Person
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.rules.play import Play
from tableside.plugin import Carrier, rekeyed, require


class SheetCarrier(Carrier[State]):
    set_up_fields = ("lucky_number", "wound_bonuses", "chase_goal")

    def set_up(self, state: State) -> dict[str, Any]:
        """A character's own Abilities go only where the character does."""
        authors = {"", *state.characters}
        held = {key for person in state.characters.values() for key in person.abilities}
        written = {k: it for k, it in state.written.items() if it.author in authors or k in held}
        return super().set_up(state) | {"written": written}

    def allowed(self, sheet: Person) -> Mapping[str, Collection[Any]]:
        return {"statuses.*.modifier": range(-99, 100)}

    def pack(self, view: State, sheet: Person) -> dict[str, Any]:
        sheet.used_in_scene, sheet.used_in_session, sheet.unprepared = {}, [], False
        sheet.wounds = {key: it for key, it in sheet.wounds.items() if it.passes_with is None}
        own = (key for key in sheet.abilities if key in view.written)
        loose = {"author": "", "secret": False}
        return {"written": {key: view.written[key].model_copy(update=loose) for key in own}}

    def unpack(self, play: Play, sheet: Person, packed: State) -> None:
        written, keys = play.state.written, {}
        for key, ability in packed.written.items():
            same = [ability.model_copy(update={"secret": secret}) for secret in (False, True)]
            if written.get(key) not in same:  # the DM has not the same one for anyone to take
                require(
                    len(written) < LIST_LIMIT, f"A table writes at most {LIST_LIMIT} Abilities."
                )
                keys[key] = play.new_id()
                own = {"author": sheet.id, "secret": sheet.hidden or sheet.sheet_closed}
                written[keys[key]] = ability.model_copy(update=own)
        sheet.abilities = {keys.get(key, key): rank for key, rank in sheet.abilities.items()}
        sheet.items, sheet.wounds = rekeyed(play, sheet.items), rekeyed(play, sheet.wounds)
        sheet.statuses = rekeyed(play, sheet.statuses)

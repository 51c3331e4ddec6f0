"""The part of a table that moves change and a rewind restores. Each game extends it."""

from collections.abc import Iterable, Sequence
from typing import Any, Self, TypeVar

from tableside.engine.asks import Ask
from tableside.engine.facts import fact
from tableside.engine.roster import C, Roster, Scene
from tableside.engine.seats import Seat
from tableside.engine.windows import Window


class State(Roster[C]):
    def seen_by(self, seat: Seat) -> Self:
        """All that a player or spectator may know. Build it with `common_view`."""
        raise NotImplementedError

    def common_view(self, *fields: str, characters: Iterable[C], **replaced: Any) -> Self:
        """A view of the engine's own fields and those named, less the hidden drafts."""
        known = {
            each.id: each.model_copy(update={"disguise_of": ""}) if each.disguise_of else each
            for each in characters
            if not each.hidden
        }
        prep: dict[str, Any] = {"cues": {}, "held_back": [], "in_fog": []}
        scenes = {
            scene.id: scene.model_copy(
                update={"present": [i for i in scene.present if i in known], **prep}
            )
            for scene in self.open_scenes
        }
        common = ("scenes_opened", "session", "in_session", "house_rules")
        return self.showing(*common, *fields, characters=known, scenes=scenes, **replaced)

    def sheets_for(self, seat: Seat) -> dict[str, C]:
        """Everyone whom the players know of, with a closed sheet withheld unless it is theirs."""
        return {
            who: self._glimpse(each) if self.is_closed(who) and not seat.plays(who) else each
            for who, each in self.characters.items()
            if not each.hidden
        }

    def _glimpse(self, character: C) -> C:
        blank = self.withhold(character)
        if character.lines_open:
            lines = self.sheet_lines(character).items()
            blank.lines_known = {label: it for label, it in lines if label in character.lines_open}
        return blank

    def withhold(self, character: C) -> C:
        """A closed sheet as players have it, made by `withholding`. Set `closes_sheets` too."""
        raise NotImplementedError

    def sheet_lines(self, character: C) -> dict[str, str]:
        """A foe's sheet in words, by label. The GM can open any one line."""
        return {}

    def unmasked(self, who: str, guise: str) -> None:
        """They have swapped ids with their disguise, so what named them before now names it."""

    def windows(self) -> Iterable[Window[Any]]:
        """Every window that is open, oldest first."""
        return ()

    def awaiting(self) -> Iterable[str]:
        """Characters for whom the table waits outside any window, as on their turn."""
        return ()

    @fact
    def is_rolling(self, who: str) -> bool:
        """Whether an open roll needs this character, who then cannot retire."""
        return False

    def expiring_with_scene(self, scene: Scene) -> Iterable[str]:
        """Sentences that preview what the end of a scene would change."""
        return ()

    def expiring_with_session(self) -> Iterable[str]:
        return ()

    def correctable(self, subject: str, seat: Seat) -> Sequence[Ask]:
        """What a seat may edit by hand on a character, or on `TABLE`, beyond the name.

        Each ask's name is a dotted path from the subject, and its default the present value.
        """
        return ()

    def forget(self, who: str) -> None:
        """Remove a hidden draft and every mention of it."""
        del self.characters[who]
        self.leave_scenes(who)


S = TypeVar("S", bound=State[Any])

"""What one combatant commits to in a strategized round."""

from typing import Literal

from tableside.plugin import Model, Name

Action = Literal["attack", "check", "breather", "cover", "other"]
Way = Literal["", "toward", "away"]
Pace = Literal["dash", "move", "dodge"]
PACES: dict[Pace, str] = {"dash": "dashes", "move": "moves", "dodge": "dodges"}  # in their order


class Plan(Model):
    action: Action = "other"
    target: str = ""
    weapon: str = ""
    intent: Name = ""
    way: Way = ""
    landmark: Name = ""
    pace: Pace = "move"

    def movement(self, inches: int | None = None) -> str:
        distance = "" if inches is None else f" {inches} inch{'' if inches == 1 else 'es'}"
        way = "toward" if self.way == "toward" else "away from"
        return f"{PACES[self.pace]}{distance} {way} {self.landmark or 'the fray'}"

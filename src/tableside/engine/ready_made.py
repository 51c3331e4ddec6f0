"""What the card of a ready-made character shows. It is plain data, wherever it comes from."""

from typing import Any

from pydantic import Field

from tableside.engine.game_files import read_toml
from tableside.engine.model import Model
from tableside.engine.offers import Payload


class ReadyCard(Model):
    name: str
    payload: dict[str, Any]  # the move that takes them
    concept: str = ""
    hook: str = ""  # what gets them into the story
    good_at: list[str] = Field(default_factory=list)
    face: str = ""  # the seed of their drawn face

    def is_taken_by(self, made: Payload) -> bool:
        return all(made.get(name) == value for name, value in self.payload.items())


def read_cards(package: str) -> list[ReadyCard]:
    """From a game's `ready_made.toml`."""
    return [
        ReadyCard(name=name, **{"payload": {"move": "take_ready_made", "name": name}, **card})
        for name, card in read_toml(package, "ready_made.toml").items()
    ]

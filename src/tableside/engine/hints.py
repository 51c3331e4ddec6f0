"""What a game tells a learner: what is at stake in a choice, and when a move can be made."""

from pydantic import Field

from tableside.engine.model import Model


class SoughtMove(Model):
    """A move that a player will look for. When it is not on offer, the page says why."""

    label: str
    needs: str  # said when the move's own guard gives no reason
    by: str = "who"  # the field that names whoever makes it, if there is one
    at: str = ""  # the field that names whom it is aimed at, if that is its subject
    aims: str = ""  # said at a face that it cannot be aimed at; without this, faces leave it out


class Hints(Model):
    """A game's `hints.toml`."""

    stages: dict[str, str] = Field(default_factory=dict)  # by a window's `kind`
    moves: dict[str, str] = Field(default_factory=dict)  # by slug, shown on the move's form
    sought: dict[str, SoughtMove] = Field(default_factory=dict)  # by slug, the ordinary roll first

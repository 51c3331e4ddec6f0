"""Play a table by characters' names, with given dice. Each game's tests extend this."""

from contextlib import contextmanager

import pytest

from tableside import Refused, Table
from tableside.dice.sources import GivenFaces
from tests.support.casts import cast_table


class Playing:
    def __init__(self, game, *, demo=False):
        self.table = (cast_table if demo else Table)(game, seed=1)
        self.gm = self.table.gm

    @property
    def state(self):
        return self.table.state

    def __getitem__(self, name):
        return next(each for each in self.state.characters.values() if each.name == name)

    def id(self, name):
        return self[name].id

    def seat(self, name):
        """The seat that answers for a character: their player's, or else the GM's."""
        return self.table.answering_seat(self.id(name))

    def play(self, seat, move, /, faces=(), **fields):
        """Make a move that throws exactly these faces."""
        self.table.dice = dice = GivenFaces(faces)
        entry = self.table.play(seat, move, **fields)
        assert not dice.unused, f"{move} left {dice.unused} unthrown"
        return entry

    def act(self, name, move, /, faces=(), **fields):
        """Make a move whose `who` is this character, from their seat."""
        return self.play(self.seat(name), move, faces, who=self.id(name), **fields)

    def offers(self, seat, move, /, **subject):
        return self.table.offers(seat).all(move, **subject)

    def correct(self, name, **values):
        """The GM sets values by hand; `stress__angry=8` is the path `stress.angry`."""
        subject = "table" if name is None else self.id(name)
        paths = {path.replace("__", "."): value for path, value in values.items()}
        self.play(self.gm, "correct", subject=subject, values=paths)

    def switch_on(self, house_rule):
        self.play(self.gm, "set_house_rule", rule=house_rule, on=True)

    def open_sheets(self):
        """For a test of what players are shown when they can read a foe's numbers."""
        self.switch_on("open-sheets")

    @property
    def window(self):
        """The newest open window, or None."""
        return next(reversed(list(self.state.windows())), None)

    @property
    def waiting_for(self):
        return (
            [self.state.name(who) for who in self.window.waiting(self.state)] if self.window else []
        )

    def passes(self, name, faces=()):
        return self.act(name, "pass", faces, window=self.window.id)

    def story(self, seat=None):
        return "\n".join(line.text for line in self.table.story(seat or self.gm))

    @property
    def upshots(self):
        return [line.upshot for line in self.table.story(self.gm) if line.upshot]

    @contextmanager
    def refused(self, because):
        """The move within is refused with a message matching this, and changes nothing."""
        before = self.table.game.save(self.state)
        with pytest.raises(Refused, match=because):
            yield
        assert self.table.game.save(self.state) == before

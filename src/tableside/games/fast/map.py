"""FAST on a map."""

from tableside.games.fast.model.measures import BANDS, METRES
from tableside.games.fast.model.state import State
from tableside.plugin import Band, OnMap


class FastOnMap(OnMap[State]):
    unit = "m"
    cell = 1.5
    bands = tuple(map(Band, METRES, BANDS))

"""Seats, and the one path of a move: lock, apply, commit, notify."""

from tableside.service.club import Club, NoAccess
from tableside.service.live import LiveTable
from tableside.service.pace import TooFast

__all__ = ["Club", "LiveTable", "NoAccess", "TooFast"]

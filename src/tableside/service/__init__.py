"""Seats, and the one path of a move: lock, apply, commit, notify."""

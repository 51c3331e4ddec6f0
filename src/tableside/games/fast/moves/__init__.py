"""The moves of FAST, by subject."""

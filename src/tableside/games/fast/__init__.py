"""FAST v0.8, by Stanton."""

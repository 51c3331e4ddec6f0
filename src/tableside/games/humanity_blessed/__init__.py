"""Humanity, Blessed."""

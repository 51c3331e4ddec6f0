"""Bots that play offers."""

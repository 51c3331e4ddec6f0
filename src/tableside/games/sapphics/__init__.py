"""Supernatural Sapphics."""

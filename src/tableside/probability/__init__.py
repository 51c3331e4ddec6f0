"""Exact distributions, in integer arithmetic."""

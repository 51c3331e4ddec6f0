"""Benchmarks. `make bench` runs them; docs/performance.md holds the figures."""

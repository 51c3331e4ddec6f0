"""Everything that a seat can do, by topic."""

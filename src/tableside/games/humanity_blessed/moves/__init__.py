"""The moves of Humanity, Blessed, one module a topic."""

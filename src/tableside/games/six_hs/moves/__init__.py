"""The moves of Six H's, by subject."""

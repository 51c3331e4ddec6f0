"""Six H's, the forerunner of Humanity, Blessed."""

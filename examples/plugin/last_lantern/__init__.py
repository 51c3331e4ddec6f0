"""Last Lantern: lost underground, with one lamp between you."""

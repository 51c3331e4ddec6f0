"""`make bench-load`: real moves of every game, through a real server on loopback."""

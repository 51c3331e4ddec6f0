"""What a game is, and a table in memory."""

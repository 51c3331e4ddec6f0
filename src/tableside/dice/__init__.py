"""Sources of faces, and the dice notation."""

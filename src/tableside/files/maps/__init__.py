"""Maps as plain data, and the files that they come from."""

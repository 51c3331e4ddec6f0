"""Adventures as files: their format, their reader, and the routes through them."""

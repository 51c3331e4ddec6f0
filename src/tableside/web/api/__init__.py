"""The JSON API. The page acts through these same routes."""

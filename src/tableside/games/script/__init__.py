"""SCRIPT: Difficulty v Risk, matches and pushing."""

"""Every move of SCRIPT, by subject."""

"""An adventure’s people and scenes at any table, served or not, by the game’s own moves."""

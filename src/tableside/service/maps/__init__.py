"""Scenes' maps: what is kept of them, and what each seat may see."""

"""The Markdown of journal pages, as Obsidian writes it, and folders of such pages."""

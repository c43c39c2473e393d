"""How well it works: accuracy on clips, and events on continuous streams."""

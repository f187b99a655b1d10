"""From the typed tree to Python text."""

"""Analyses of the typed tree, and rewrites that bring it closer to Python."""

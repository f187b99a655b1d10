"""Checks a machine, even one with a broken install."""

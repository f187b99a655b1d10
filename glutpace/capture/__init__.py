"""Repeatable pictures and animations, on virtual time."""

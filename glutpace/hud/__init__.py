"""The overlay."""

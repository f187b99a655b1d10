"""Unicode text in a GL window."""

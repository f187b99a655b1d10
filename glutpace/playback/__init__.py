"""What a viewer controls while a program runs: hot keys, pause and slow motion."""

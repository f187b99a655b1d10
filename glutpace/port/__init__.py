"""Translates C and C++ GLUT programs to Python."""

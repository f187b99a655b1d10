"""GLUT's functions, which check their arguments and hand the work to the loop."""

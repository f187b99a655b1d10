"""OpenGL and GLU: the fast path, and the conversions that C makes."""

"""Importing this puts glutpace's GL and GLU in place of PyOpenGL's, throughout the program.

So it makes no difference from which of the two a module imports a function, or in what order.
"""

from glutpace.api.namespaces import copies_following
from glutpace.imports import no_garbage_collection

with no_garbage_collection(), copies_following():
    from glutpace.api.gl.glu import GLU_NAMES
    from glutpace.api.gl.names import GL_NAMES
    from glutpace.api.gl.patches import replace_names

    replace_names("GL", GL_NAMES)
    replace_names("GLU", GLU_NAMES)

__all__ = ["GLU_NAMES", "GL_NAMES"]

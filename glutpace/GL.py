"""OpenGL, as `OpenGL.GL` has it, with a fast path and C's conversions."""

from glutpace.api.gl import base as _base
from glutpace.api.gl import conversions as _conversions
from glutpace.api.gl import fast as _fast
from glutpace.api.gl import presenting as _presenting

_names = _base.public_names(_base.ORIGINALS) | _conversions.FUNCTIONS | _fast.FUNCTIONS
_names |= {name: getattr(_presenting, name) for name in _presenting.__all__}
globals().update(_names)
__all__ = list(_names)

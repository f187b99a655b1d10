"""Every function and constant of GL, by name."""

import os
from itertools import repeat
from typing import Any

from glutpace.api.gl import c_forms, fast, patches, presenting
from glutpace.api.gl.base import ORIGINALS, public_names
from glutpace.api.gl.proxy import proxies
from glutpace.api.methods import StandIn


def _extension_constants() -> dict[str, int]:
    with open(os.path.join(os.path.dirname(__file__), "glext.txt"), encoding="ascii") as file:
        words = file.read().partition("\n")[2].split()
    return dict(zip(words[::2], map(int, words[1::2], repeat(16)), strict=True))


patches.replace_in_extensions(proxies)
_core = public_names(ORIGINALS)
_own = c_forms.TYPED_SPELLINGS | {name: getattr(presenting, name) for name in presenting.__all__}
GL_NAMES: dict[str, Any] = _extension_constants() | _core
GL_NAMES |= proxies(_core | c_forms.GL_FUNCTIONS, "OpenGL.GL") | fast.FUNCTIONS
GL_NAMES |= {name: StandIn(name, function, "OpenGL.GL") for name, function in _own.items()}

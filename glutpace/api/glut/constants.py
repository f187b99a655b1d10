"""GLUT's constants: PyOpenGL's, and those that it lacks or has wrong."""

from glutpace.system import enums
from glutpace.system.libraries import glut_library

glut_library()  # says what to install, where PyOpenGL would fail at some later call

from OpenGL import GLUT  # noqa: E402
from OpenGL.constant import Constant  # noqa: E402


def _run(first: int, names: str, prefix: str = "") -> dict[str, int]:
    return {prefix + name: first + step for step, name in enumerate(names.split())}


_CORRECTIONS = {
    **_run(0x6D, "NUM_LOCK BEGIN DELETE SHIFT_L SHIFT_R CTRL_L CTRL_R ALT_L ALT_R", "KEY_"),
    **_run(0x76, "SUPER_L SUPER_R", "KEY_"),
    **_run(enums.GLUT.INIT_STATE, "INIT_STATE WINDOW_SRGB"),
    **_run(enums.GLUT.VERSION, "VERSION RENDERING_CONTEXT DIRECT_RENDERING FULL_SCREEN"),
    "WINDOW_BORDER_HEIGHT": 0x1FB,
    **_run(0x204, "SKIP_STALE_MOTION_EVENTS GEOMETRY_VISUALIZE_NORMALS"),
    **_run(0x206, "STROKE_FONT_DRAW_JOIN_DOTS ALLOW_NEGATIVE_WINDOW_POSITION"),
    **_run(1, "PAUSE RESUME", "APPSTATUS_"),
    **_run(3, "UP DOWN", "WHEEL_"),  # as old patched GLUTs had
    **{f"SPACEBALL_BUTTON_{letter}": 1 << bit for bit, letter in enumerate("ABCDE")},
    "ACTIVE_SUPER": 8,
    "HAS_MULTI": 1,
    "API_VERSION": 4,
    "XLIB_IMPLEMENTATION": 13,
}

CONSTANTS = {
    name: value
    for name, value in vars(GLUT).items()
    if name.startswith("GLUT_") and name != "GLUT_GUARD_CALLBACKS"
} | {f"GLUT_{name}": Constant(f"GLUT_{name}", value) for name, value in _CORRECTIONS.items()}
CONSTANTS |= {"FREEGLUT": 1, "FREEGLUT_VERSION_2_0": 1, "HAVE_FREEGLUT": GLUT.HAVE_FREEGLUT}

"""Each fast function against its PyOpenGL twin: the same arguments give the same state or error.

Run as a script, this file makes the calls, so that PyOpenGL's side has a process without glutpace.
Where we take more than PyOpenGL does, the twin gets what C would make of it: an int for a float,
a ctypes scalar's value, an array's first values, and no spare argument. Where an array is too
short, the twin is not called, and we must raise ValueError; except that real programs need a
parameter, such as a light's position, to be completed.
"""

import array
import collections
import contextlib
import ctypes
import importlib
import json
import random
import re
import sys
import zlib

import numpy as np
import pytest

CASES = 24  # for each function
WORDS = {
    "face": "FRONT BACK FRONT_AND_BACK",
    "light": "LIGHT0 LIGHT1",
    "plane": "CLIP_PLANE0",
    "coord": "S",
    "cap": "BLEND LIGHTING FOG",
    "array": "NORMAL_ARRAY COLOR_ARRAY",
    "func": "LESS EQUAL",
    "glBlendFunc": "ONE SRC_ALPHA",
    "glStencilOp": "INCR INVERT",
    "glLogicOp": "XOR AND",
    "glActiveTexture|glMultiTexCoord": "TEXTURE0",
    "glMaterial[if] pname": "SHININESS",  # Mesa would fill a colour from its own stack
    "glMaterial pname": "DIFFUSE EMISSION SHININESS SHININESS COLOR_INDEXES",
    "glLightModel pname": "LIGHT_MODEL_AMBIENT LIGHT_MODEL_TWO_SIDE",
    "glLight pname": "AMBIENT POSITION SPOT_DIRECTION SPOT_EXPONENT LINEAR_ATTENUATION",
    "glFog pname": "FOG_COLOR FOG_START",
    "glTexEnv target": "TEXTURE_ENV",
    "glTexEnv pname": "TEXTURE_ENV_COLOR RGB_SCALE RGB_SCALE",
    "glTexGen pname": "OBJECT_PLANE EYE_PLANE TEXTURE_GEN_MODE",
    "glTexParameter pname": "TEXTURE_BORDER_COLOR TEXTURE_MIN_LOD",
    "glTexParameter target|glBindTexture target": "TEXTURE_2D",
    "glHint target": "FOG_HINT",
    "glHint mode": "NICEST FASTEST",
    "glMatrixMode": "PROJECTION TEXTURE",
    "glShadeModel": "FLAT",
    "glColorMaterial mode": "EMISSION",
    "glCullFace|glDrawBuffer|glReadBuffer": "FRONT",
    "glFrontFace": "CW",
    "glPolygonMode mode|glEvalMesh. mode": "LINE POINT",
    "glBindBuffer target": "ARRAY_BUFFER",
    "glBindFramebuffer target": "READ_FRAMEBUFFER",
    "glNewList mode": "COMPILE",
    "glClear mask": "COLOR_BUFFER_BIT",
}
READS = {4: "DIFFUSE EMISSION AMBIENT POSITION COLOR PLANE", 3: "INDEXES DIRECTION"}
STATE = """
    CURRENT_COLOR CURRENT_NORMAL CURRENT_TEXTURE_COORDS CURRENT_INDEX EDGE_FLAG MATRIX_MODE
    CURRENT_RASTER_POSITION MODELVIEW_MATRIX MODELVIEW_STACK_DEPTH VIEWPORT SCISSOR_BOX BLEND FOG
    LIGHTING NORMAL_ARRAY COLOR_ARRAY LIGHT_MODEL_AMBIENT LIGHT_MODEL_TWO_SIDE FOG_COLOR FOG_START
    COLOR_MATERIAL_FACE COLOR_MATERIAL_PARAMETER SHADE_MODEL TEXTURE_BINDING_2D ATTRIB_STACK_DEPTH
    CLIENT_ATTRIB_STACK_DEPTH ALPHA_TEST_FUNC ALPHA_TEST_REF BLEND_SRC BLEND_DST COLOR_WRITEMASK
    CULL_FACE_MODE DEPTH_FUNC DEPTH_WRITEMASK FRONT_FACE FOG_HINT LINE_STIPPLE_PATTERN LINE_WIDTH
    LINE_STIPPLE_REPEAT LOGIC_OP_MODE POINT_SIZE POLYGON_MODE POLYGON_OFFSET_FACTOR STENCIL_FUNC
    POLYGON_OFFSET_UNITS STENCIL_REF STENCIL_VALUE_MASK STENCIL_WRITEMASK STENCIL_FAIL LIST_INDEX
    STENCIL_PASS_DEPTH_FAIL STENCIL_PASS_DEPTH_PASS LIST_BASE COLOR_CLEAR_VALUE DEPTH_CLEAR_VALUE
    DRAW_BUFFER READ_BUFFER
"""
NESTED_STATE = {
    "glGetMaterialfv": ("FRONT BACK", "DIFFUSE EMISSION SHININESS COLOR_INDEXES"),
    "glGetLightfv": ("LIGHT0 LIGHT1", WORDS["glLight pname"]),
    "glGetTexEnvfv": ("TEXTURE_ENV", WORDS["glTexEnv pname"]),
    "glGetTexGenfv": ("S", WORDS["glTexGen pname"]),
    "glGetTexParameterfv": ("TEXTURE_2D", WORDS["glTexParameter pname"]),
}
NEED_SET_UP = {"glEndList", "glBindVertexArray", "glUniform1i", *(f"glUniform{n}f" for n in "1234")}
Point = collections.namedtuple("Point", "x y z")


def enums(words):
    from OpenGL import GL

    return [getattr(GL, f"GL_{word}") for word in words.split()]


class Probe:
    """Resets and reads GL's state in C, through neither of the twins."""

    def __init__(self):
        from OpenGL.platform import PLATFORM

        self.c, self.feedback = PLATFORM.GL, (ctypes.c_float * 256)()
        self.queries = [(self.c.glGetDoublev, name) for name in enums(STATE)]
        self.queries += [(self.c.glGetClipPlane, *enums("CLIP_PLANE0"))]
        for getter, (targets, names) in NESTED_STATE.items():
            getter = getattr(self.c, getter)
            self.queries += [(getter, a, b) for a in enums(targets) for b in enums(names)]
        self.c.glFeedbackBuffer(256, *enums("4D_COLOR_TEXTURE"), self.feedback)
        self.c.glMatrixMode(*enums("PROJECTION"))
        self.c.glScaled(*[ctypes.c_double(1 / 8)] * 3)
        self.c.glMatrixMode(*enums("MODELVIEW"))

    def start(self):
        for _ in range(2):
            self.c.glPushAttrib(-1)
            self.c.glPushClientAttrib(-1)
        self.c.glLoadIdentity()
        self.c.glPushMatrix()
        self.c.glRenderMode(*enums("FEEDBACK"))

    def finish(self):
        count = self.c.glRenderMode(*enums("RENDER"))
        state = bytes(self.feedback)[: 4 * count]
        for getter, *names in self.queries:
            getter(*names, values := (ctypes.c_double * 16)())
            state += bytes(values)
        unraised_error = self.c.glGetError()
        self.c.glEndList()
        for _ in range(3):
            self.c.glPopAttrib()
            self.c.glPopClientAttrib()
            self.c.glPopMatrix()
        self.c.glGetError()
        return zlib.crc32(state), unraised_error


def scalar(rng, ctype, value):
    """One argument for us and one for the twin."""
    is_int = ctype._type_ not in "fd"
    if value is None:
        value = rng.choice([0, 1, 1, 2, 3]) if is_int else rng.uniform(-0.5, 2)
    if rng.random() < 0.6:
        return value, value
    if is_int and rng.random() < 0.3:
        return rng.choice([float, np.float32, np.float64])(value + 0.75), value
    kinds = [np.int64, np.uint32, ctype] if is_int else [np.float32, np.float64, ctype, round]
    others = [True, -1, 300, 2**32 + 1, "1", b"1", None, [1]]
    odd = rng.choice(kinds)(value) if rng.random() < 0.7 else rng.choice(others)
    return odd, odd.value if isinstance(odd, ctype) else odd


def sequence(rng, ctype, length, last=None):
    """One array for us and one for the twin, which is "short" if it would read past the end."""
    is_int = ctype._type_ not in "fd"
    count = max(0, length + rng.choice([0, 0, 0, 0, 0, 0, 1, -1]))
    values = [rng.randint(1, 2) if is_int else rng.uniform(0, 2) for _ in range(count)]
    if count < length:
        twins = [*values, last] if last is not None and count else "short"
        return rng.choice([list, np.array, lambda v: (ctype * count)(*v)])(values), twins
    if count > length:
        return rng.choice([list, np.array, lambda v: (ctype * count)(*v)])(values), values[:length]
    if is_int and rng.random() < 0.1:
        return [value + 0.5 for value in values], values
    kinds = [
        *[list, tuple, np.array] * 3,
        lambda v: np.array(v, rng.choice(["f2", "f4", ">i8", "i1", "u2", "i8", "?"])),
        lambda v: np.array(v).repeat(2)[::2],
        lambda v: np.array(v, ctype)[::-1],
        lambda v: list(np.array(v, ctype)),
        lambda v: (ctype * count)(*v),
        lambda v: bytes((ctype * count)(*v)),
        lambda v: [v],
        lambda v: [*v[:-1], "1"],
        lambda v: [*v[:-1], 70_000],
        lambda v: dict.fromkeys(range(count)),
        lambda v: Point(*v) if count == 3 else v,
    ]
    if count == 16:
        kinds += [
            lambda v: np.reshape(v, (4, 4)),
            lambda v: np.reshape(v, (4, 4)).T,
            lambda v: np.reshape(v, (4, 4)).tolist(),
        ] * 2
    if rng.random() < 0.1:
        return values[0] if count == 1 else array.array(ctype._type_, values), values
    made = rng.choice(kinds)(values)
    # PyOpenGL 4 misreads an array of 64-bit ints.
    return made, made.astype(ctype) if isinstance(made, np.ndarray) else made


def arguments(rng, name, declared):
    """Arguments for us and for the twin."""
    if name in ("glVertex", "glColor", "glRasterPos"):
        count = rng.choice([2, 3, 3, 4, 5])
        if rng.random() < 0.5:
            return [scalar(rng, ctypes.c_double, None) for _ in range(count)]
        return [(sequence(rng, ctypes.c_float, count)[0],) * 2]
    pairs, word = [], ""
    for parameter, kind in zip(declared.argNames, declared.argtypes, strict=True):
        if hasattr(kind, "asArray"):
            length = next((n for n in READS if word.endswith(tuple(READS[n].split()))), 1)
            length = 16 if "Matrix" in name else 4 if name == "glClipPlane" else length
            length = int((re.findall(r"\d", name) or [length])[0])
            is_colour = word.endswith(("DIFFUSE", "EMISSION", "AMBIENT", "COLOR"))
            opaque = 1 if kind.baseType._type_ in "fd" else 2**31 - 1
            last = None if "pname" not in declared.argNames else opaque if is_colour else 0
            pairs.append(sequence(rng, kind.baseType, length, last))
            continue
        label = re.sub(r"[ifd]v?$" if parameter in ("pname", "target") else "$", "", name)
        labels = f"{name} {parameter}", f"{label} {parameter}"
        keys = [k for k in WORDS if k == parameter or any(re.match(k, text) for text in labels)]
        is_enum = keys and ("Multi" not in name or parameter == "target")
        word = rng.choice(WORDS[keys[0]].split()) if is_enum else ""
        word = "SPHERE_MAP" if name.startswith("glTexGen") and parameter == "param" else word
        pairs.append(scalar(rng, kind, int(*enums(word)) if word else None))
        if parameter == "pname" and pairs[-1][1] not in enums(word):  # so lengths stay known
            pairs[-1] = (*enums(word),) * 2
    if rng.random() < 0.1 and not any(hasattr(kind, "asArray") for kind in declared.argtypes):
        pairs = rng.choice([pairs[:-1], [*pairs, (0,)], [*pairs, (0.5,)]])
    return pairs


def outcome(gl, name, args):
    try:
        if name == "glEnd" or name.startswith("glVertex"):
            gl.glBegin(gl.GL_POINTS)
        try:
            return getattr(gl, name)(*args)
        finally:
            if name.startswith(("glVertex", "glBegin")):
                gl.glEnd()
    except gl.GLError as error:
        return f"GLError {error.err} in {error.baseOperation.__name__}"
    except Exception as error:
        return type(error).__name__


def main(package, names):
    gl = importlib.import_module(f"{package}.GL")
    from OpenGL import GL, GLUT

    GLUT.glutInit()
    GLUT.glutCreateWindow(b"twins")
    functions, originals = vars(gl), vars(GL)
    if package == "glutpace":
        from glutpace.api.gl.base import ORIGINALS
        from glutpace.api.gl.fast import FUNCTIONS

        originals = ORIGINALS
        functions.update(FUNCTIONS)  # without the loop's wrappers
    probe, results, side = Probe(), {}, package == "OpenGL"
    for name in names:
        declared = originals["glMaterialfv" if name == "glMaterial" else name]
        declared = getattr(declared, "wrappedOperation", declared)
        for case in range(CASES):
            pairs = arguments(random.Random(f"{name}{case}"), name, declared)
            args = [pair[side] for pair in pairs if len(pair) > side]
            is_short = any(isinstance(arg, str) and arg == "short" for arg in args)
            probe.start()
            result = "ValueError" if is_short else outcome(gl, name, args)
            results[f"{name} {case}"] = [result, *probe.finish()], repr(args)
    return results


@pytest.mark.parametrize("checking", ["1", "0"])
def test_each_fast_function_does_what_its_twin_does(start, checking):
    listing = "from glutpace.api.gl.table import *;"
    listing += "print(*FAST.keys() - {*VERTEX_ARRAYS, 'glDrawElements'})"
    names = sorted(start("-c", listing).line().split())
    env = {"PYOPENGL_ERROR_CHECKING": checking}
    sides = [start(__file__, package, *names, env=env) for package in ("glutpace", "OpenGL")]
    ours, theirs = (side.hear() for side in sides)

    different = {key: (ours[key], theirs[key]) for key in theirs if ours[key][0] != theirs[key][0]}
    assert not different
    assert len(names) > 300
    worked = {key.split()[0] for key, ((error, _, code), _) in ours.items() if not (error or code)}
    assert set(names) - worked <= NEED_SET_UP


if __name__ == "__main__":
    with contextlib.redirect_stdout(sys.stderr):  # PyOpenGL 4 prints when it refuses an array
        results = main(sys.argv[1], sys.argv[2:])
    print(json.dumps(results))

"""What GL and GLU do with each pointer that they are given, as one table.

A row is a pattern for function names, and then a rule for each of their pointers in order. The
first row that matches the name and has the right number of rules applies. A rule is a kind, and a
length written with the function's own parameter names and the functions of lengths.py.

in       GL reads that many values.
pad      The same, but an array that is short is completed, since PyOpenGL lets it through.
out      GL writes some values. The length, if given, is the most that it can write.
read     GL reads that many bytes: from the array, or from an offset into a buffer object.
write    The same, but GL writes them.
keep     GL keeps the pointer or offset, and reads through it when it draws.
-        Left to PyOpenGL.
"""

import ctypes
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from glutpace.api.gl import lengths
from glutpace.api.gl.base import ORIGINALS, arrays

_TABLE = r"""
gl\w*UniformMatrix(\d)x(\d)[fd]v    in count * \1 * \2
gl\w*UniformMatrix(\d)[fd]v         in count * \1 * \1
gl\w*Uniform(\d)(u?i|u?i64|f|d)v    in count * \1
gl\w+P\duiv                         in 1
gl\D+(\d)N?u?[bsifdh]v              in \1
gl(Index|EdgeFlag|FogCoord)\w*v     in 1
glRect[sifd]v                       in 2; in 2
gl(Load|Mult)\w*Matrix[fd]          in 16
glClipPlane|gl\w+Indexedf?v         in 4
gl(Scissor|Viewport)Arrayv          in count * 4
glDepthRangeArrayv                  in count * 2
glClear\w*[Bb]uffer(f|u?i)v         in parameter(buffer)
glPixelMap\w+v                      in mapsize
glDeleteSamplers                    in count
glDelete\w+s|gl\w*DrawBuffers       in n
glInvalidate\w*Framebuffer\w*       in numAttachments
glUniformSubroutinesuiv             in count
glPrioritizeTextures                in n; in n
glAreTexturesResident               in n; out n
glMultiDrawArrays                   in drawcount; in drawcount
glMultiDrawElements                 in drawcount; in drawcount
glMultiDrawElementsBaseVertex       in drawcount; in drawcount; in drawcount
glMap1[fd]                          in control_points(target, order, stride)
glMap2[fd]                          in control_points(target, uorder, ustride, vorder, vstride)

glGet\w*Pointer\w*v                 -
glGetPolygonStipple                 write packed(GL_COLOR_INDEX, GL_BITMAP, 32, 32)
glGetPixelMap\w+v                   out limit(GL_MAX_PIXEL_MAP_TABLE)
glGetMap[ifd]v                      out limit(GL_MAX_EVAL_ORDER) ** 2 * 4
glGetTexImage                       write packed_texture(target, level, format, type)
glGetCompressedTexImage             write texture_level(target, level, GL_TEXTURE_COMPRESSED_IMAGE_SIZE)
glGet\w*BufferSubData               write size
glGetn\w+(Image|Table|Histogram|Minmax|ConvolutionFilter)|glGet\w+Image|glReadnPixels  write bufSize
glGetActiveUniformsiv               in uniformCount; out uniformCount
glGetProgramResourceiv              in propCount; out; out count
glGetProgramBinary                  out; out; write bufSize
glGetAttachedShaders                out; out maxCount
glGetShaderPrecisionFormat|glGetSynciv  out; out
glGet\w+(InfoLog|Source|Name|Label) out; out bufSize
glGet(Active\w+|\w+Varying)         out; out; out; out bufSize
glGenSamplers                       out count
gl(Gen|Create)[A-Z]\w+s             out n
glGet(Integer|Float|Double)v        out query(pname)
glu?Get\w+v|glGet\w+_v|glGetClipPlane|gluGet\w+Property  out
gl\w+I?(f|u?i|d)v                   pad parameter(pname)

glPolygonStipple                    read unpacked(GL_COLOR_INDEX, GL_BITMAP, 32, 32)
glBitmap                            read unpacked(GL_COLOR_INDEX, GL_BITMAP, width, height)
glCompressedTex\w*Image\dD          read imageSize
gl\w+(Image|Filter)1D|gluBuild1D\w+|glColorTable  read unpacked(format, type, width)
gl\w+(Image|Filter)2D|gluBuild2D\w+|glDrawPixels  read unpacked(format, type, width, height)
gl\w+Image3D|gluBuild3D\w+          read unpacked(format, type, width, height, depth)
glColorSubTable                     read unpacked(format, type, count)
glSeparableFilter2D                 read unpacked(format, type, width); read unpacked(format, type, height)
glReadPixels                        write packed(format, type, width, height)
gl(Named)?Buffer(Sub)?(Data|Storage)  read size
glProgramBinary                     read length
glCallLists                         read n * size_of(type)
glDraw(Range)?Elements(?!Ind)\w*    read count * size_of(type)
gl\w+Pointer|glInterleavedArrays|gl\w*Draw\w+Indirect\w*  keep

gluPickMatrix                       in 4
gluLoadSamplingMatrices             in 16; in 16; in 4
glu(Un)?Project                     in 16; in 16; in 4; out; out; out
gluUnProject4                       in 16; in 16; in 4; out; out; out; out
gluScaleImage                       read unpacked(format, typeIn, wIn, hIn); write packed(format, typeOut, wOut, hOut)
gluPwlCurve                         in control_points(type, count, stride)
gluNurbsCurve                       in knotCount; in control_points(type, knotCount - order, stride)
gluNurbsSurface                     in sKnotCount; in tKnotCount; in control_points(type, sKnotCount - sOrder, sStride, tKnotCount - tOrder, tStride)
"""  # noqa: E501

# PyOpenGL's functions of these names take other parameters than C's.
RESHAPED = "glMap1", "glMap2", "gluNurbsCurve", "gluNurbsSurface", "gluPwlCurve"

_VENDOR = re.compile("(ARB|EXT|KHR|OES|NV|AMD|ATI|APPLE|MESA|SGIS|SGIX|SGI)$")
_GLOBALS = ORIGINALS | vars(lengths)


class Pointer(NamedTuple):
    position: int
    kind: str
    length: Callable[..., int]  # Of the call's arguments.
    element: Any  # A ctypes type, or None for `void *`.
    type_position: int | None  # Where the argument is that says what a `void *` points to.


def is_pointer(argtype: Any) -> bool:
    return hasattr(argtype, "asArray") or argtype is ctypes.c_void_p


@cache
def _rows() -> list[tuple[str, list[str]]]:
    rows = (line.split(maxsplit=1) for line in _TABLE.splitlines() if line)
    return [(pattern, rules.split("; ")) for pattern, rules in rows]


def pointers(declared: Any) -> list[Pointer]:
    """Those of a function's pointer parameters that the table describes."""
    names, types = list(declared.argNames), declared.argtypes or ()
    positions = [position for position, argtype in enumerate(types) if is_pointer(argtype)]
    name = _VENDOR.sub("", declared.__name__)
    type_positions = [names.index(n) for n in ("type", "typeIn", "typeOut") if n in names]
    for pattern, rules in _rows() if positions else ():
        if len(rules) == len(positions) and (match := re.fullmatch(pattern, name)):
            found = []
            for index, (position, rule) in enumerate(zip(positions, rules, strict=True)):
                kind, _, expression = match.expand(rule).partition(" ")
                length = eval(f"lambda {', '.join(names)}: {expression or 0}", _GLOBALS)
                element = getattr(types[position], "baseType", None)
                if kind == "in" and types[position] is arrays.GLsizeiArray:
                    element = ctypes.c_int  # PyOpenGL calls it unsigned, but wants it signed.
                type_position = next(iter(type_positions[index:] or type_positions), None)
                # An extension may have other names for its parameters, and is then left alone.
                if kind != "-" and _GLOBALS.keys() >= set(length.__code__.co_names):
                    found.append(Pointer(position, kind, length, element, type_position))
            return found
    return []

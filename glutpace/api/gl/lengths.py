"""How many values or bytes GL reads or writes through a pointer. signatures.py uses these."""

import ctypes
from functools import cache, lru_cache
from typing import Any

from glutpace.api.gl.bare import bare
from glutpace.api.gl.base import GL, ORIGINALS, arrays, images
from glutpace.system.libraries import gl


def _enums(names: str) -> list[int]:
    return [ORIGINALS[f"GL_{name}"] for name in names.split()]


COLOUR_PARAMETERS = _enums("""
    AMBIENT DIFFUSE SPECULAR EMISSION AMBIENT_AND_DIFFUSE LIGHT_MODEL_AMBIENT FOG_COLOR
    TEXTURE_ENV_COLOR TEXTURE_BORDER_COLOR
""")
_PARAMETER_LENGTHS = {
    **dict.fromkeys(_enums("PATCH_DEFAULT_INNER_LEVEL"), 2),
    **dict.fromkeys(_enums("SPOT_DIRECTION COLOR_INDEXES POINT_DISTANCE_ATTENUATION"), 3),
    **dict.fromkeys(_enums("POSITION TEXTURE_SWIZZLE_RGBA OBJECT_PLANE EYE_PLANE COLOR"), 4),
    **dict.fromkeys(_enums("PATCH_DEFAULT_OUTER_LEVEL CONVOLUTION_BORDER_COLOR"), 4),
    **dict.fromkeys(_enums("COLOR_TABLE_SCALE COLOR_TABLE_BIAS"), 4),
    **dict.fromkeys(_enums("CONVOLUTION_FILTER_SCALE CONVOLUTION_FILTER_BIAS"), 4),
    **dict.fromkeys(COLOUR_PARAMETERS, 4),
}
_QUERY_LENGTHS = dict.fromkeys(_enums("MODELVIEW_MATRIX PROJECTION_MATRIX TEXTURE_MATRIX"), 16)
_QUERY_LENGTHS |= dict.fromkeys(_enums("VIEWPORT CURRENT_COLOR CURRENT_RASTER_POSITION"), 4)
_MAPS = {"INDEX": 1, "NORMAL": 3, "COLOR_4": 4, "VERTEX_3": 3, "VERTEX_4": 4}
_MAPS |= {f"TEXTURE_COORD_{count}": count for count in (1, 2, 3, 4)}
_POINT_LENGTHS = {ORIGINALS[f"GL_MAP{n}_{name}"]: _MAPS[name] for name in _MAPS for n in (1, 2)}
GLU_MAP1_TRIM_2, GLU_MAP1_TRIM_3 = 100210, 100211  # OpenGL.GLU may not have been imported.
_POINT_LENGTHS |= {GLU_MAP1_TRIM_2: 2, GLU_MAP1_TRIM_3: 3}
_LIST_NAME_BYTES = {GL.GL_2_BYTES: 2, GL.GL_3_BYTES: 3, GL.GL_4_BYTES: 4}
_PACKED_BYTES = {GL.GL_HALF_FLOAT: 2, GL.GL_FLOAT_32_UNSIGNED_INT_24_8_REV: 8} | _LIST_NAME_BYTES
_MOST_COMPONENTS = 4
_STORAGE = "ALIGNMENT", "ROW_LENGTH", "SKIP_PIXELS", "SKIP_ROWS", "IMAGE_HEIGHT", "SKIP_IMAGES"
_PACK, _UNPACK = (
    [ORIGINALS[f"GL_{way}_{name}"] for name in _STORAGE] for way in ("PACK", "UNPACK")
)


def as_enum(value: Any) -> int:
    """As GL will receive it."""
    return ctypes.c_uint(int(value)).value


def parameter(pname: Any) -> int:
    """How many values GL reads for GL_DIFFUSE, GL_SHININESS and so on."""
    return _PARAMETER_LENGTHS.get(as_enum(pname), 1)


def query(pname: Any) -> int:
    """How many values the commonest queries give. 0 for the rest."""
    return _QUERY_LENGTHS.get(pname, 0)


def limit(name: int) -> int:
    return gl.integer(name)


def control_points(target: int, *counts_and_strides: int) -> int:
    """From the first value of the first point to the last value of the last."""
    counts, strides = counts_and_strides[::2], counts_and_strides[1::2]
    steps = sum(max(count - 1, 0) * stride for count, stride in zip(counts, strides, strict=True))
    return steps + _POINT_LENGTHS.get(target, 1)


@cache
def element_type(gl_type: int) -> Any:
    """The ctypes type of an array that GL is to read as GL_FLOAT, GL_UNSIGNED_SHORT_5_6_5..."""
    array = arrays.GL_CONSTANT_TO_ARRAY_TYPE.get(images.TYPE_TO_ARRAYTYPE.get(gl_type, gl_type))
    return array.baseType if array else ctypes.c_ubyte


@cache
def size_of(gl_type: int) -> int:
    return _PACKED_BYTES.get(gl_type) or ctypes.sizeof(element_type(gl_type))


def _image(
    storage: list[int], form: int, gl_type: int, width: int, height: int, depth: int | None
) -> int:
    """In bytes, by the rules of glPixelStore."""
    get, value, stored = bare("glGetIntegerv"), ctypes.c_int(), []
    reference = ctypes.byref(value)
    for name in storage[: 4 if depth is None else 6]:  # GL 1.1 has only the first four.
        get(name, reference)
        stored.append(value.value)
    return _stored_image(form, gl_type, width, height, depth, *stored)


@lru_cache
def _stored_image(
    form: int, gl_type: int, width: int, height: int, depth: int | None, *stored: int
) -> int:
    if min(width, height, 1 if depth is None else depth) < 1:
        return 0
    is_packed = not GL.GL_BYTE <= gl_type <= GL.GL_HALF_FLOAT  # One number holds a whole pixel.
    components = 1 if is_packed else images.COMPONENT_COUNTS.get(form, _MOST_COMPONENTS)
    pixel_bits = 1 if gl_type == GL.GL_BITMAP else 8 * size_of(gl_type) * components
    alignment, row_length, skipped_pixels, skipped_rows = stored[:4]
    rows, alignment = skipped_rows + height, max(alignment, 1)
    if depth is not None:
        image_height, skipped_images = stored[4:]
        rows += (skipped_images + depth - 1) * (image_height or height)
    row_units = -(-(row_length or width) * pixel_bits // (8 * alignment))
    last_row_bytes = -(-(skipped_pixels + width) * pixel_bits // 8)
    return (rows - 1) * row_units * alignment + last_row_bytes


def unpacked(form: int, gl_type: int, width: int, height: int = 1, depth: int | None = None) -> int:
    """The bytes of an image that GL reads."""
    return _image(_UNPACK, form, gl_type, width, height, depth)


def packed(form: int, gl_type: int, width: int, height: int = 1, depth: int | None = None) -> int:
    """The bytes of an image that GL writes."""
    return _image(_PACK, form, gl_type, width, height, depth)


def packed_texture(target: int, level: int, form: int, gl_type: int) -> int:
    sides = GL.GL_TEXTURE_WIDTH, GL.GL_TEXTURE_HEIGHT, GL.GL_TEXTURE_DEPTH
    width, height, depth = (texture_level(target, level, side) for side in sides)
    return packed(form, gl_type, width, height, depth if depth > 1 else None)


def texture_level(target: int, level: int, pname: int) -> int:
    ORIGINALS["glGetTexLevelParameteriv"](target, level, pname, value := (ctypes.c_int * 1)())
    return int(value[0])

"""What stb_image and SOIL do, through Pillow."""

import ctypes
from typing import Any

from glutpace.libc.system import note_error

_MODES = "L", "LA", "RGB", "RGBA"
# SOIL's flags. That for compression is ignored: it only saves memory, at a cost in quality.
_POWER_OF_TWO, _MIPMAPS, _REPEATS, _MULTIPLY_ALPHA, _INVERT_Y, _NTSC_SAFE = 1, 2, 4, 8, 16, 128
_flips = False


def flip_images(flip: object) -> None:
    """From now on, `load_image` gives the bottom row first."""
    global _flips
    _flips = bool(flip)


def _open(path: str, channels: int, flip: bool) -> tuple[Any, int]:
    from PIL import Image, ImageOps

    try:
        with Image.open(path.replace("\\", "/")) as file:
            is_grey = Image.getmodebase(file.mode) == "L"
            present = (1 if is_grey else 3) + file.has_transparency_data
            image = file.convert(_MODES[(channels or present) - 1])
    except OSError as error:
        note_error(error)
        return None, 0
    return ImageOps.flip(image) if flip else image, present


def load_image(path: str, channels: int = 0) -> tuple[Any, int, int, int]:
    """The pixels, or None; the width; the height; and the number of channels in the file."""
    image, present = _open(path, channels, _flips)
    if image is None:
        return None, 0, 0, 0
    data = image.tobytes()
    return (ctypes.c_ubyte * len(data)).from_buffer_copy(data), image.width, image.height, present


def _stretched(image: Any) -> Any:
    """To sides that are powers of two, with the corner pixels kept in the corners."""
    from PIL import Image

    size = tuple(1 << (side - 1).bit_length() for side in image.size)
    x, y = ((old - 1) / max(new - 1, 1) for old, new in zip(image.size, size, strict=True))
    how = Image.Transform.AFFINE, (x, 0, (1 - x) / 2, 0, y, (1 - y) / 2), Image.Resampling.BILINEAR
    # Band by band, or Pillow would weigh the colours by their alpha.
    return Image.merge(image.mode, [band.transform(size, *how) for band in image.split()])


def load_texture(path: str, channels: int = 0, texture: int = 0, flags: int = 0) -> int:
    """SOIL_load_OGL_texture: the texture, which is left bound, or 0."""
    from glutpace import GL

    image, _ = _open(path, channels, bool(flags & _INVERT_Y))
    if image is None:
        return 0
    kinds = GL.GL_LUMINANCE, GL.GL_LUMINANCE_ALPHA, GL.GL_RGB, GL.GL_RGBA
    kind, target = kinds[_MODES.index(image.mode)], GL.GL_TEXTURE_2D
    if flags & _NTSC_SAFE:
        safe = [int(15.5 + level * 220 / 255) for level in range(256)]
        image = image.point(
            [n for band in image.mode for n in (range(256) if band == "A" else safe)]
        )
    if flags & _MULTIPLY_ALPHA and "A" in image.mode:
        image = image.convert(image.mode.replace("A", "a"))
    if flags & (_POWER_OF_TWO | _MIPMAPS):
        image = _stretched(image)
    GL.glBindTexture(target, texture := texture or int(GL.glGenTextures(1)))
    GL.glTexParameteri(target, GL.GL_GENERATE_MIPMAP, bool(flags & _MIPMAPS))
    GL.glPushClientAttrib(GL.GL_CLIENT_PIXEL_STORE_BIT)
    GL.glPixelStorei(GL.GL_UNPACK_ALIGNMENT, 1)
    GL.glTexImage2D(target, 0, kind, *image.size, 0, kind, GL.GL_UNSIGNED_BYTE, image.tobytes())
    GL.glPopClientAttrib()
    shrinking = GL.GL_LINEAR_MIPMAP_LINEAR if flags & _MIPMAPS else GL.GL_LINEAR
    GL.glTexParameteri(target, GL.GL_TEXTURE_MIN_FILTER, shrinking)
    GL.glTexParameteri(target, GL.GL_TEXTURE_MAG_FILTER, GL.GL_LINEAR)
    for axis in GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T:
        GL.glTexParameteri(target, axis, GL.GL_REPEAT if flags & _REPEATS else GL.GL_CLAMP)
    return texture

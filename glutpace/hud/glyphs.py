"""ASCII text from a table that scripts/write_glyphs.py makes, so that it is ready at once.

Inflated, the table has a line for each glyph: its size, its code, and its columns in hex.
"""

import functools
import os
import zlib

SIZES_PX = 11, 12, 14, 18, 26
TABLE_PATH = os.path.join(os.path.dirname(__file__), "glyphs.zlib")


def line_height_px(size_px: int) -> int:
    return size_px * 5 // 4


@functools.cache
def _glyphs() -> dict[tuple[int, str], bytes]:
    with open(TABLE_PATH, "rb") as file:
        lines = map(str.split, zlib.decompress(file.read()).decode().splitlines())
    return {(int(size), chr(int(code))): bytes.fromhex(columns) for size, code, columns in lines}


def coverage(text: str, size_px: int) -> list[bytes]:
    """Rows of pixels from 0 to 255, the top one first."""
    glyphs, height_px = _glyphs(), line_height_px(size_px)
    columns = b"".join([glyphs[size_px, character] for character in text])
    return [columns[row::height_px] for row in range(height_px)]

"""Writes the overlay's glyphs, from Pillow's font: Aileron, by Sora Sagano, "No Rights Reserved".

To import Pillow and draw them as the overlay appears would cost a running program a frame or two.
"""

import string
import zlib

from PIL import Image, ImageDraw, ImageFont

from glutpace.hud.glyphs import SIZES_PX, TABLE_PATH, line_height_px

SPACE_EM = 0.33  # the font's own is too narrow at these sizes


def columns(character: str, size_px: int) -> bytes:
    font = ImageFont.load_default(size_px)
    advance_px = size_px * SPACE_EM if character == " " else font.getlength(character)
    image = Image.new("L", (round(advance_px), line_height_px(size_px)))
    ImageDraw.Draw(image).text((0, size_px - 1), character, 255, font, "ls")
    return image.transpose(Image.Transpose.TRANSPOSE).tobytes()


characters = string.ascii_letters + string.digits + string.punctuation + " "
lines = [f"{size} {ord(c)} {columns(c, size).hex()}" for size in SIZES_PX for c in characters]
with open(TABLE_PATH, "wb") as file:
    file.write(zlib.compress("\n".join(lines).encode(), 9))

"""The machine's fonts, and which of them has a character."""

import functools
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from PIL import ImageFont

BUILT_IN = "<Pillow's own font>"  # ASCII alone, but always there

# File names, best first. Plain faces for Latin text: Linux, Windows, macOS.
_TEXT_FACES = "dejavusans notosans-regular liberationsans-regular segoeui arial helvetica"
# The usual homes of Chinese, Japanese, Korean and symbols, tried before any other font.
_WIDE_FACES = "notosanscjk-regular wqy-microhei msyh yugothr malgun seguisym pingfang"
_STYLED = re.compile("bold|italic|oblique|light|thin|black|condensed|serif|mono|math")
_ENDINGS = ".ttf", ".otf", ".ttc", ".otc"
_NOT_A_CHARACTER = "\U0010ffff"
_PROBE_SIZE_PX = 12


def font_folders() -> list[Path]:
    home = Path(os.path.expanduser("~"))
    if sys.platform == "win32":
        windows = Path(os.environ.get("WINDIR", "C:/Windows"))
        return [windows / "Fonts", home / "AppData/Local/Microsoft/Windows/Fonts"]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    own = os.environ.get("XDG_DATA_HOME") or home / ".local/share"
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    return [*(Path(data, "fonts") for data in [own, *shared.split(":")]), home / ".fonts"]


@functools.cache
def installed() -> dict[str, str]:
    """Font files by their bare names in lower case, in the order in which to try them."""
    files = {
        path.stem.lower(): str(path)
        for folder in font_folders()
        for path in folder.rglob("*")
        if path.suffix.lower() in _ENDINGS
    }
    files.pop("lastresort", None)  # Apple's font of boxes
    rest = sorted(files, key=lambda name: (bool(_STYLED.search(name)), name))
    names = [*_TEXT_FACES.split(), BUILT_IN, *_WIDE_FACES.split(), *rest]
    files[BUILT_IN] = BUILT_IN
    return {name: files[name] for name in names if name in files}


@functools.lru_cache(64)  # on Windows each holds a file open
def load(file: str, size_px: int, shaped: bool = True) -> ImageFont.FreeTypeFont:
    if file != BUILT_IN:
        layout = None if shaped else ImageFont.Layout.BASIC
        return ImageFont.FreeTypeFont(file, size_px, layout_engine=layout)
    font = ImageFont.load_default(size_px)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


def _drawn_by(file: str, characters: Iterable[str]) -> list[str]:
    """Pillow cannot list a font's characters, so each is compared with the font's empty box."""
    try:
        font = load(file, _PROBE_SIZE_PX, shaped=False)  # or a lone accent would gain a base
        box = bytes(font.getmask(_NOT_A_CHARACTER))
        return [c for c in characters if any(ink := bytes(font.getmask(c))) and ink != box]
    except OSError:  # a damaged file, or a font of fixed-size pictures
        return []


class FontChain:
    """A first choice of font, with all the others behind it."""

    def __init__(self, choice: str | None) -> None:
        self._files = list(installed().values())
        if choice is None:
            self.first = next(file for file in self._files if _drawn_by(file, "x"))
        else:
            self.first = installed().get(choice.lower(), choice)
            try:
                load(self.first, _PROBE_SIZE_PX)
            except OSError as error:
                raise ValueError(
                    f"cannot use the font {choice!r} ({error}); give the path of a .ttf or .otf "
                    "file, or an installed file's bare name, such as 'DejaVuSans-Bold'"
                ) from None
        self.file_of: dict[str, str | None] = {" ": self.first}

    def lacks(self, text: str) -> set[str]:
        """Enters the text's characters in `file_of`, and returns those that no font has."""
        characters = set(text)
        wanted = characters.difference(self.file_of)
        if wanted:
            self.file_of.update(dict.fromkeys(wanted))
            for file in self.first, *self._files:
                self.file_of.update(dict.fromkeys(found := _drawn_by(file, wanted), file))
                wanted.difference_update(found)
                if not wanted:
                    break
        return {c for c in characters if self.file_of[c] is None}


font_chain = functools.lru_cache(32)(FontChain)

"""The demos look as they did. Set UPDATE_PICTURES=1 to accept a change."""

import os

import numpy as np
import pytest
from harness import TESTS
from PIL import Image

# Renderers differ at edges, and versions of FreeType in glyphs. Both average out in a block.
BLOCK_PX = 8
MAX_BLOCK_ERROR, MAX_MEAN_ERROR = 40, 1.0  # in levels of 255

SCENES = {
    "smoke": ("smoke", 60, []),
    "ball": ("ball", 40, []),
    "flicker-warning": ("flicker", 1, []),
    "flicker": ("flicker", 10, ["--start"]),
}


@pytest.fixture
def picture_of(start, tmp_path):
    def picture_of(demo, frames, options):
        no_fonts = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"], str(tmp_path))
        command = "capture", "-o", "out.png", "--frames", frames, demo, *options
        start("-m", "glutpace", *command, env=no_fonts).output()
        with Image.open(tmp_path / "out.png") as picture:
            return picture.reduce(BLOCK_PX)

    return picture_of


def errors(picture, name):
    with Image.open(TESTS / "pictures" / f"{name}.png") as reference:
        assert picture.size == reference.size
        return np.abs(np.asarray(picture, int) - np.asarray(reference))


@pytest.mark.parametrize("name", SCENES)
def test_the_demo_matches_its_picture(picture_of, name):
    picture = picture_of(*SCENES[name])
    if os.environ.get("UPDATE_PICTURES"):
        picture.save(TESTS / "pictures" / f"{name}.png", optimize=True)
    error = errors(picture, name)
    assert error.max() <= MAX_BLOCK_ERROR and error.mean() <= MAX_MEAN_ERROR


def test_the_tolerance_does_not_hide_a_few_frames_of_motion(picture_of):
    demo, frames, options = SCENES["ball"]
    assert errors(picture_of(demo, frames + 5, options), "ball").max() > MAX_BLOCK_ERROR

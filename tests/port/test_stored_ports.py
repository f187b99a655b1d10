"""People keep their ports, so those that an earlier translator wrote have to keep running.

stored/ has ports of programs/, each beside what gcc's build printed, and of drawings/; and the
public names of glutpace.libc. Add to it; never edit or regenerate what has been released.
"""

import inspect
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from glutpace import libc

STORED = Path(__file__).parent / "stored"
TYPED = "7 2 1.5 y word\n"


@pytest.mark.skipif(sys.platform != "linux", reason="the texts have glibc's rand()")
@pytest.mark.parametrize("printed", sorted(STORED.glob("*.out")), ids=lambda path: path.stem)
def test_a_stored_port_prints_what_it_did(printed, tmp_path):
    command = sys.executable, printed.with_suffix(".py")
    done = subprocess.run(command, cwd=tmp_path, input=TYPED, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert done.stdout == printed.read_text("utf-8")


@pytest.mark.parametrize("port", sorted(STORED.glob("drawing_*.py")), ids=lambda path: path.stem)
def test_a_stored_port_still_draws(port, start, tmp_path):
    start("-m", "glutpace", "capture", "-o", "shot.png", "--frames", "1", str(port)).output()
    with Image.open(tmp_path / "shot.png") as shot:
        assert shot.getcolors(1) is None


def described(name, value):
    """With its parameters, since ports give some by name."""
    if not (inspect.isfunction(value) or inspect.ismethod(value) or inspect.isclass(value)):
        return name
    return f"{name}({', '.join(inspect.signature(value).parameters)})"


def public_names():
    for name in libc.__all__:
        yield described(name, getattr(libc, name))
    for owner in libc.StringStream(), libc.mt19937(), libc.default_random_engine():
        for name in dir(owner):
            if not name.startswith("_"):
                yield described(f"{type(owner).__name__}.{name}", getattr(owner, name))


def test_no_public_name_is_lost_or_added_by_accident():
    assert set(public_names()) == set((STORED / "names.txt").read_text().splitlines())

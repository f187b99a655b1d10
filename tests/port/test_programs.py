"""Each of programs/ has some traits of C or C++, and its port prints what gcc's build does."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from glutpace.port.translate import translate

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.c*"))
DRAWINGS = sorted((Path(__file__).parent / "drawings").glob("*.c*"))
TYPED = "7 2 1.5 y word\n"


def output(command, folder):
    folder.mkdir()
    done = subprocess.run(command, cwd=folder, input=TYPED, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.skipif(not shutil.which("g++"), reason="needs gcc and g++")
@pytest.mark.parametrize("source", PROGRAMS, ids=lambda path: path.name)
def test_a_port_prints_what_the_original_does(source, tmp_path):
    compiler = ["gcc", "-std=gnu89"] if source.stem == "old_style" else ["gcc"]
    flags = ["-w", "-fpermissive", "-fsigned-char", "-ffp-contract=off", "-lm", "-lstdc++"]
    subprocess.run([*compiler, source, "-o", tmp_path / "original", *flags], check=True)
    port = translate([source])
    (tmp_path / "port.py").write_text(port.text, encoding="utf-8")

    assert port.problems == []
    expected = output([tmp_path / "original"], tmp_path / "c")
    assert expected
    assert output([sys.executable, tmp_path / "port.py"], tmp_path / "python") == expected


@pytest.mark.skipif(not shutil.which("g++"), reason="needs gcc and g++")
@pytest.mark.parametrize("source", DRAWINGS, ids=lambda path: path.name)
def test_a_port_draws_what_the_original_does(source, start):
    command = start("-m", "glutpace", "port", "--check", "-o", "port.py", str(source))
    assert command.output()[-1].startswith("Same: all ")

"""Imports point one way."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "glutpace"
LAYERS = [
    *("errors", "files", "timing", "system", "backend", "loop"),
    *("pacer", "trackball", "text", "hud", "playback", "logs", "capture", "doctor"),
    *("api", "GL", "GLU", "GLUT", "libc", "port", "cli"),
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", [name for name in LAYERS if (PACKAGE / name).is_dir()])
def test_a_layer_imports_only_those_below_it(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        used = {name[1] for name in imports(path) if name[0] == "glutpace" and name[1:]}
        assert used - {"__version__"} <= set(LAYERS[: LAYERS.index(layer) + 1]), path


def test_the_timing_core_reads_no_real_clock_and_no_gl():
    used = {name[0] for path in (PACKAGE / "timing").glob("*.py") for name in imports(path)}
    assert not used & {"time", "OpenGL", "numpy", "ctypes", "os"}


def test_no_two_names_differ_only_by_case():
    names = [str(path.with_suffix("")) for path in PACKAGE.rglob("*") if path.suffix in ("", ".py")]
    assert len({name.lower() for name in names}) == len(names)


def test_every_package_goes_into_the_wheel():
    project = (PACKAGE.parent / "pyproject.toml").read_text(encoding="utf-8")
    for path in PACKAGE.rglob("__init__.py"):
        assert '"{}",'.format(".".join(path.parent.relative_to(PACKAGE.parent).parts)) in project

"""Imports point one way, and nothing is coupled in a way that imports do not show."""

import ast
import re
from pathlib import Path

import pytest

from glutpace.system import enums, libraries

PACKAGE = Path(__file__).parents[1] / "glutpace"
LAYERS = [
    *("own_modules", "imports", "errors", "files", "timing", "system", "backend", "loop"),
    *("pacer", "trackball", "text", "hud", "playback", "logs", "capture", "doctor"),
    *("api", "GL", "GLU", "GLUT", "libc", "port", "cli", "testing"),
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


def test_every_data_file_goes_into_the_wheel():
    project = (PACKAGE.parent / "pyproject.toml").read_text(encoding="utf-8")
    listed = ast.literal_eval(re.search(r"package-data = (.*)", project)[1].replace(" = ", ": "))
    folders = {PACKAGE.parent.joinpath(*name.split(".")): globs for name, globs in listed.items()}
    packed = {path for at, globs in folders.items() for glob in globs for path in at.glob(glob)}
    data = {path for path in PACKAGE.rglob("*") if path.suffix not in (".py", ".pyc")}
    assert set(filter(Path.is_file, data)) <= packed


def sources():
    return [path for path in PACKAGE.rglob("*.py") if "port" not in path.relative_to(PACKAGE).parts]


def attributes(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return [node for node in nodes if isinstance(node, ast.Attribute)]


def test_every_gl_and_glut_function_that_the_code_calls_has_a_prototype():
    used = {
        node.attr
        for path in sources()
        if path.name != "probes.py"  # `doctor` tries PyOpenGL's own functions
        for node in attributes(path)
        if re.search(r"(^|\.)_?(gl|glut|apple)$", ast.unparse(node.value))
        and re.match("gl(ut)?[A-Z]", node.attr)
    }
    assert {"glutPostRedisplay", "glFinish", "glutCheckLoop"} <= used
    assert used <= libraries.gl._prototypes.keys() | libraries.glut._prototypes.keys()


def test_no_code_overwrites_a_method_or_a_constant_of_glutpaces():
    """mypy refuses a plain assignment to a method, so this looks for the ways around it."""
    for path in sources():
        text = path.read_text(encoding="utf-8")
        ours = [name[-1] for name in imports(path) if name[0] == "glutpace"]
        target = "|".join([*ours, "loop", r"self\._\w+"])
        assert "method-assign" not in text, path
        if path.name not in ("patches.py", "clocks.py"):  # these change PyOpenGL and Python
            patch = rf"setattr\(({target})\b|vars\(({target})\)(\.update|\[.*] =)"
            assert not re.search(patch, text), path
            stored = [node.attr for node in attributes(path) if isinstance(node.ctx, ast.Store)]
            assert not any(map(str.isupper, stored)), path


def test_our_enums_are_the_real_ones():
    from glutpace import GLUT

    for prefix, names in ("GL", enums.GL), ("GLUT", enums.GLUT):
        for name in filter(str.isupper, vars(names)):
            assert getattr(GLUT, f"{prefix}_{name}") == getattr(names, name), name

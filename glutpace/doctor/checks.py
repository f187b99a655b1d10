"""Checks an install, and knows what fixes each part. It needs only the standard library."""

import importlib.util
import platform
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from typing import Literal, NamedTuple

from glutpace import __version__
from glutpace.doctor import probes
from glutpace.errors import SetupError

PATIENCE_S = 20
PYOPENGL = "PyOpenGL[glut]~=4.0a8", "PyOpenGL-accelerate~=4.0a8"

_INSTALLERS = {
    "apt-get": "sudo apt-get install",
    "dnf": "sudo dnf install",
    "pacman": "sudo pacman -S",
}
# Each part's packages, in the order of the installers.
_LINUX_PACKAGES = {
    "OpenGL": (
        "libgl1 libglu1-mesa libgl1-mesa-dri",
        "mesa-libGL mesa-libGLU mesa-dri-drivers",
        "libglvnd glu mesa",
    ),
    "freeglut": ("freeglut3-dev", "freeglut freeglut-devel", "freeglut"),
    "Xvfb": ("xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"),
}


class Finding(NamedTuple):
    """A `note` is for something that programs can run without."""

    status: Literal["ok", "note", "FAIL", "skip"]
    topic: str
    text: str
    fix: str = ""


Check = Generator[Finding, None, bool]  # yields its findings, and returns whether it passed


def pip_fix(*packages: str) -> str:
    """For this very Python, and as good for a damaged package as for a missing one."""
    words = [sys.executable, "-m", "pip", "install"]
    if not importlib.util.find_spec("pip") and shutil.which("uv"):
        words = ["uv", "pip", "install", "--python", sys.executable]
    words += ["--force-reinstall", *packages]
    return subprocess.list2cmdline(words) if platform.system() == "Windows" else shlex.join(words)


def system_fix(part: str) -> str:
    if platform.system() == "Windows":
        if part == "freeglut":  # it comes with PyOpenGL, and needs Microsoft's C runtime
            return f"{pip_fix(*PYOPENGL)}, then: winget install Microsoft.VCRedist.2015+.x64"
        return "install the graphics card's driver: start ms-settings:windowsupdate"
    if platform.system() == "Darwin":  # GL and GLUT are part of the system, so PyOpenGL is at fault
        return f"{pip_fix(*PYOPENGL)}, and run from a terminal on the Mac's own desktop"
    for (tool, command), packages in zip(_INSTALLERS.items(), _LINUX_PACKAGES[part], strict=True):
        if shutil.which(tool):
            return f"{command} {packages}"
    return f"install {part} with this system's package manager"


def _run(probe: str) -> tuple[str, str]:
    """A probe's output, and why it failed, if it did."""
    command = [sys.executable, "-X", "utf8", "-m", probes.__name__, *probe.split()]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_S
        )
    except subprocess.TimeoutExpired as hang:
        return (hang.stdout or b"").decode(errors="replace"), f"hung for {PATIENCE_S} s"
    output, status = done.stdout.decode(errors="replace"), done.returncode
    if status < 0:
        return output, f"crashed: {signal.strsignal(-status)}"
    lines = [line for line in done.stderr.decode(errors="replace").splitlines() if line.strip()]
    causes = [line for line in lines if "Error" in line and line[0] != " "] or lines
    return output, (causes[-1] if causes else f"crashed with status {status:#x}") if status else ""


def _check(topic: str, probe: str, fix: str, possible: bool = True, needed: bool = True) -> Check:
    if not possible:
        yield Finding("skip", topic, "not tried until the above is fixed")
        return False
    output, failure = _run(probe)
    for line in output.splitlines():
        if line.startswith(probes.FINDING):
            _, own_topic, text = line.split("\t", 2)
            yield Finding("ok", own_topic or topic, text)
    if failure:
        if missing := failure.partition("ModuleNotFoundError: No module named ")[2]:
            failure = f"{missing} is not installed"
        yield Finding("FAIL" if needed else "note", topic, failure, fix)
    return not failure


def _package(name: str, modules: str, needed: bool = True) -> Check:
    return _check(name, f"package {modules}", pip_fix(name), needed=needed)


def _display(has_libraries: bool, start_private_display: Callable[[], object]) -> Check:
    """With no screen, the checks after this one go on as `--headless` would."""
    fix = "start from a desktop (on Wayland, with Xwayland), or use `glutpace run --headless`"
    has_screen = yield from _check("Display", "display", fix, has_libraries)
    if not (xvfb := shutil.which("Xvfb")):
        yield Finding("note", "Xvfb", "not installed; --headless needs it", system_fix("Xvfb"))
        return has_screen
    if has_screen or not has_libraries:
        yield Finding("ok", "Xvfb", xvfb)
        return has_screen
    try:
        start_private_display()
    except SetupError as error:
        yield Finding("FAIL", "Xvfb", str(error), system_fix("Xvfb"))
        return False
    yield Finding("ok", "Xvfb", f"{xvfb}; the window below is on it")
    return True


def examine(start_private_display: Callable[[], object]) -> Iterator[Finding]:
    python = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}"
    yield Finding("ok", "glutpace", f"{__version__} on {python}")
    pair_fix, gl_fix = pip_fix(*PYOPENGL), system_fix("OpenGL")
    has_pyopengl = yield from _check("PyOpenGL", "package OpenGL", pair_fix)
    # PyOpenGL is only slower with no accelerator, but may fail with a wrong one.
    installed = bool(importlib.util.find_spec("OpenGL_accelerate"))
    paired = yield from _check("Accelerator", "accelerator", pair_fix, has_pyopengl, installed)
    has_cffi = yield from _package("cffi", "cffi _cffi_backend")
    has_numpy = yield from _package("numpy", "numpy")
    yield from _package("pillow", "PIL PIL.Image")
    yield from _package("tqdm", "tqdm")
    yield from _package("matplotlib", "matplotlib", needed=False)

    loadable = has_pyopengl and has_cffi
    has_gl = yield from _check("GL libraries", "library GL GLU", gl_fix, loadable)
    has_glut = yield from _check("GLUT library", "library GLUT", system_fix("freeglut"), loadable)
    ready = has_gl and has_glut and has_numpy and (paired or not installed)
    if platform.system() == "Linux":
        ready &= yield from _display(has_gl, start_private_display)
    has_window = yield from _check("Window", "window", gl_fix, ready)
    yield from _check("Driver", "driver", gl_fix, has_window)
    yield from _check("Sleep", "sleep", pip_fix("glutpace"), has_cffi)

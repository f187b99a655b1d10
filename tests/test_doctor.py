import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from fake_backend import Monitor
from simulation import Simulation

from glutpace.doctor import checks as doctor
from glutpace.doctor.driver import study

ROOT = Path(__file__).parent.parent


def run(**env):
    """Doctor's exit status, and its lines as {topic: (status, text with the fix)}."""
    command = [sys.executable, "-m", "glutpace", "doctor"]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert not done.stderr
    lines = done.stdout.replace(f"\n{'':24}fix:", " fix:").splitlines()[:-2]
    return done.returncode, {line[6:24].strip(): (line[:6].strip(), line[24:]) for line in lines}


@pytest.fixture
def sabotage(tmp_path):
    """An environment in which every Python process first runs some code."""

    def sabotage(code):
        (tmp_path / "sitecustomize.py").write_text(code)
        return {"PYTHONPATH": str(tmp_path)}

    return sabotage


def test_a_sound_install(screen):
    status, found = run()
    assert status == 0
    assert "freeglut 3." in found["Window"][1]
    assert "OpenGL" in found["Renderer"][1]
    for topic in ("PyOpenGL", "Display", "Refresh rate", "Vsync", "Driver", "glutpace's sleep"):
        assert found[topic][0] == "ok"


def studied(monitor, swap_ms=0.1):
    simulation = Simulation()
    scene = simulation.animated_window(cost_ms=0.1)
    scene.driver.monitor, scene.driver.swap_ms = monitor, swap_ms
    return dict(study(simulation.loop, scene.window))["Driver"]


@pytest.mark.parametrize("hertz", [59.94, 143.9])
@pytest.mark.parametrize(
    ("blocks_in", "place"),
    [("swap", "the swap"), ("finish", "glFinish"), ("draw", "the next draw")],
)
def test_it_tells_a_drivers_lead(hertz, blocks_in, place):
    finding = studied(Monitor(hertz, blocks_in, lead_ms=3))
    pattern = rf"followed at {hertz:.2f} Hz; lead (.*) ms, queue 0; waits in {place}"
    assert 2.6 <= float(re.fullmatch(pattern, finding)[1]) <= 3.1


@pytest.mark.parametrize("hertz", [59.94, 143.9])
@pytest.mark.parametrize("queue", [1, 2, 3])
def test_it_tells_a_drivers_queue(hertz, queue):
    finding = studied(Monitor(hertz, "draw", queue=queue))
    assert finding.endswith(f"{hertz:.2f} Hz; lead unknown, queue {queue}; waits in the next draw")


def test_it_tells_when_there_is_no_vsync():
    assert studied(None).startswith("never waits")
    assert studied(None, swap_ms=9) == "not followed: a swap takes 9.0 ms, with no vsync"


def test_with_no_display_it_goes_on_under_xvfb():
    status, found = run(DISPLAY="")
    assert (status, found["Display"][0], found["Renderer"][0]) == (1, "FAIL", "ok")
    assert "--headless" in found["Display"][1]


def test_with_no_packages_at_all(sabotage):
    hide = "import sys; sys.path[:] = [p for p in sys.path if 'site-packages' not in p]"
    env = sabotage(hide)
    status, found = run(PYTHONPATH=f"{env['PYTHONPATH']}{os.pathsep}{ROOT}")
    assert (status, found["Window"][0], found["matplotlib"][0]) == (1, "skip", "note")
    for name in ("PyOpenGL", "cffi", "numpy", "pillow", "tqdm"):
        assert found[name][0] == "FAIL"
        assert "is not installed fix: " in found[name][1]
        assert f"--force-reinstall {name}" in found[name][1].replace("'", "")


def test_a_mismatched_accelerator_and_no_glut(screen, sabotage, tmp_path):
    (tmp_path / "OpenGL_accelerate.py").write_text("__version__ = '3.1.5'")
    no_glut = """
import ctypes
load = ctypes.CDLL.__init__
def load_no_glut(self, name, *more, **options):
    load(self, name and name.replace("glut", "absent"), *more, **options)
ctypes.CDLL.__init__ = load_no_glut
"""
    status, found = run(**sabotage(no_glut))
    assert (status, found["GL libraries"][0], found["Window"][0]) == (1, "ok", "skip")
    assert found["Accelerator"][0] == found["GLUT library"][0] == "FAIL"
    assert "3.1.5 does not match PyOpenGL" in found["Accelerator"][1]
    assert "freeglut" in found["GLUT library"][1]


@pytest.mark.parametrize(
    ("fault", "patience_s", "cause"),
    [("os.kill(os.getpid(), 11)", 60, "crashed: Segm"), ("time.sleep(999)", 0.3, "hung for 0.3 s")],
)
def test_a_driver_that_crashes_or_hangs(sabotage, monkeypatch, fault, patience_s, cause):
    monkeypatch.setenv("PYTHONPATH", sabotage(f"import os, time; {fault}")["PYTHONPATH"])
    monkeypatch.setattr(doctor, "PATIENCE_S", patience_s)
    (finding,) = doctor._check("Window", "window", "the fix")
    assert (finding.status, finding.fix) == ("FAIL", "the fix")
    assert finding.text.startswith(cause)


@pytest.mark.parametrize(
    ("system", "tool", "fix"),
    [
        ("Linux", "apt-get", "sudo apt-get install freeglut3-dev"),
        ("Linux", "dnf", "sudo dnf install freeglut"),
        ("Linux", "pacman", "sudo pacman -S freeglut"),
        ("Linux", "other", "install freeglut with"),
        ("Windows", "other", "winget install"),
        ("Darwin", "other", "--force-reinstall PyOpenGL"),
    ],
)
def test_each_system_has_its_own_fix(monkeypatch, system, tool, fix):
    monkeypatch.setattr(doctor.platform, "system", lambda: system)
    monkeypatch.setattr(doctor.shutil, "which", lambda name: name == tool)
    assert fix in doctor.system_fix("freeglut").replace("'", "")


def test_the_fix_installs_the_versions_that_the_project_pins():
    project = (ROOT / "pyproject.toml").read_text()
    assert all(requirement in project for requirement in doctor.PYOPENGL)

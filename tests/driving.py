"""Runs a test's small program on virtual time."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import harness

from glutpace.testing import Program


@contextmanager
def drive(source, env=None, **options):
    """The source may use the names in `prelude.py`."""
    with tempfile.TemporaryDirectory() as folder:
        script = harness.Program.write(Path(folder, "driven.py"), source)
        env = {"PYTHONPATH": str(harness.TESTS)} | (env or {})
        with Program(script, env=env, **options) as program:
            yield program

"""Output files, as another process sees them."""

import subprocess
import sys

import pytest

from glutpace.errors import SetupError
from glutpace.files import check_writable


def test_a_file_does_not_appear_until_it_is_whole(tmp_path):
    """An audit hook looks before each file operation, as a `tail -f` might."""
    source = """
import os, sys
from glutpace.files import replacing
sizes = set()
sys.addaudithook(lambda *_: os.path.exists("a.csv") and sizes.add(os.path.getsize("a.csv")))
with replacing("a.csv") as draft, open(draft, "w") as file:
    file.write("whole")
print(os.listdir(), sizes)
"""
    seen = subprocess.check_output([sys.executable, "-c", source], cwd=tmp_path, text=True)
    assert seen == "['a.csv'] {5}\n"


def test_a_name_that_the_disk_cannot_hold_is_refused_before_the_work(tmp_path):
    with pytest.raises(SetupError, match="cannot write"):
        check_writable(tmp_path / f"{'long' * 100}.csv")
    assert not any(tmp_path.iterdir())

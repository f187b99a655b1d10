"""The ports of random integer and pointer programs print what gcc's builds do."""

import shutil

import pytest
from random_programs import outputs

SEEDS = [*range(25), 141, 1053]  # The last ones found faults.


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
def test_ports_print_what_the_originals_do(tmp_path):
    results = {seed: both for seed in SEEDS if (both := outputs(seed, tmp_path))}
    assert len(results) > 0.8 * len(SEEDS)
    assert [seed for seed, (original, port) in results.items() if port != original] == []

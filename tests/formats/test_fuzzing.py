"""A few rounds of tests/fuzzing.py, in a child process since a decoder may crash."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fuzzing import KINDS


@pytest.mark.slow
def test_damaged_files_are_read_or_refused():
    child = subprocess.run(
        [sys.executable, "-m", "tests.fuzzing", "0", "40"],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=600,
    )
    assert child.returncode == 0, child.stderr[-2000:]
    assert not re.findall("FAULT.*", child.stdout)
    # Damage that no reader noticed would test nothing.
    assert len(re.findall(r" read, [1-9]\d* refused", child.stdout)) == len(KINDS)

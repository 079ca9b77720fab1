from pathlib import Path

import pytest

from assetgen import render
from manual.screenshots import REFERENCES, SIZE, TIME, mismatch
from tests.tools import ROOT, missing

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", ["grass_field", "tree", "water"])
def test_a_hidden_window_draws_what_linux_does(name, gl):
    if not gl.software:
        missing("The references are from Mesa's software renderer.")
    file = Path(f"{name}.png")
    render(name, file, size=SIZE, time=TIME)
    assert not mismatch(REFERENCES / file, file, ROOT / "outputs/differences" / file)

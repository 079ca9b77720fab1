"""Every stock recipe against its picture in tests/screenshots/, which `invoke docs` redraws."""

import numpy as np
import pytest
from PIL import Image

from assetgen import render
from manual.screenshots import REFERENCES, SIZE, TIME, NoSoftwareGL, mismatch, take
from manual.tables import RECIPES
from tests.tools import ROOT, missing

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def taken(gl, tmp_path_factory):
    folder = tmp_path_factory.mktemp("screenshots")
    try:
        take(folder)
    except NoSoftwareGL as error:
        missing(str(error))
    return folder


@pytest.mark.parametrize("name", RECIPES)
def test_a_stock_recipe_looks_as_it_did(name, taken):
    file = f"{name}.png"
    if fault := mismatch(REFERENCES / file, taken / file, ROOT / "outputs/differences" / file):
        pytest.fail(fault)


def test_no_reference_is_left_over():
    assert {file.stem for file in REFERENCES.iterdir()} == set(RECIPES)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("grass_strand", {"wind.lean": 0.25}),
        ("grass_card", {"foliage.tint": "#d8d8d8"}),
        ("fern", {"foliage.cast_shadows": False}),
        ("grid", {"steps": 5}),
    ],
)
def test_a_small_change_fails_and_is_pictured(name, change, gl, tmp_path):
    before = render(name, "before.png", size=SIZE, time=TIME)
    after = render(name, "after.png", size=SIZE, time=TIME, settings=change)
    difference = tmp_path / "differences" / "difference.png"
    assert not mismatch(before, before, difference)
    assert not difference.exists()
    assert str(difference) in mismatch(before, after, difference)
    left, right, gap = np.hsplit(np.asarray(Image.open(difference)), 3)
    assert (gap.any(-1) == (left != right).any(-1)).all()

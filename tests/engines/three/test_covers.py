import shutil

import pytest

from assetgen import load_bundle
from tests.engines.covered import assert_drawn_with, bare, covered, sheltered
from tests.engines.three.pair import colour_gap, overlap

pytestmark = pytest.mark.slow


def test_stacked_covers_lie_where_the_preview_has_them(pair, tmp_path):
    folder = covered(tmp_path, "house", "three")
    both = pair(load_bundle(folder))
    shutil.rmtree(both.folder)
    shutil.copytree(folder, both.folder)
    drawn, expected = both.three(), both.preview()
    assert overlap(drawn, expected) >= 0.97
    assert 1.5 * colour_gap(drawn, expected) < colour_gap(drawn, both.preview(bare(both.asset)))


def test_the_porch_is_bare_and_the_window_is_lit(pair, tmp_path):
    folder = sheltered(tmp_path, "cabin", "three")
    both = pair(load_bundle(folder))
    shutil.rmtree(both.folder)
    shutil.copytree(folder, both.folder)
    drawn = both.three()
    assert_drawn_with("shelter", drawn, both)
    assert_drawn_with("pbr", drawn, both)

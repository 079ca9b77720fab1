import pytest

from assetgen.renderer.view import Camera
from tests.engines.impostors import SIZE, assert_twins_alike, twins
from tests.engines.three.pair import ISOTROPIC, overlap

pytestmark = pytest.mark.slow


def test_an_impostor_is_lit_and_casts_a_shadow_as_its_tree_does(pair):
    assert_twins_alike(pair(twins()).three(size=SIZE, mode="shaded"))


def test_it_shows_the_previews_pictures_from_the_side_and_above(pair):
    made = twins()
    both = pair(made.replace(parts=made.parts[-1:], shot=None))
    views = [{"size": (160, 160), "camera": Camera(azimuth=50, elevation=up)} for up in (0, 55)]
    drawn = [both.three(ISOTROPIC, **view) for view in views]
    for picture, view in zip(drawn, views, strict=True):
        assert overlap(picture, both.preview(**view)) > 0.9
    assert overlap(*drawn) < 0.7

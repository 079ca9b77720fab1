import numpy as np
import pytest

from assetgen.renderer.view import Camera
from tests.engines.godot.marks import IN_GODOT, subjects
from tests.engines.impostors import SIZE, assert_twins_alike, red_share

pytestmark = IN_GODOT


@pytest.mark.parametrize("renderer", ["forward_plus", "gl_compatibility"])
@subjects("twins")
def test_an_impostor_is_lit_and_casts_a_shadow_as_its_tree_does(both, renderer):
    # Twice the usual reach, since Godot fades shadows towards their end.
    assert_twins_alike(both.godot(renderer, size=SIZE, mode="shaded", shadows=2))


@subjects("twins")
def test_it_shows_the_previews_pictures(both):
    pictures = both.godot(size=SIZE), both.preview(size=SIZE)
    drawn, expected = (np.hsplit(each[..., 1] > 30, 2)[1] for each in pictures)
    assert (drawn & expected).sum() > 0.88 * (drawn | expected).sum()


@subjects("copse")
def test_meshes_fade_into_impostors_where_the_preview_has_them_do(both):
    views = [{"size": (200, 150), "camera": Camera(zoom=zoom)} for zoom in (2, 1, 0.7, 0.3)]
    drawn = [both.godot(**view) for view in views]
    expected = [both.preview(**view) for view in views]
    shares = [*map(red_share, drawn)]
    assert shares == pytest.approx([*map(red_share, expected)], abs=0.15)
    assert shares[0] < 0.5 < 0.95 < shares[-1]
    # No copy is left out between the two. The preview draws any field of trees a little fuller,
    # so the first picture, of meshes alone, sets the ratio.
    areas = [[each[..., 3].sum() for each in pictures] for pictures in (drawn, expected)]
    ratios = np.divide(*areas)
    assert ratios == pytest.approx(ratios[0], rel=0.08)

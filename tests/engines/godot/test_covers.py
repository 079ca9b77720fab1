from dataclasses import replace

import numpy as np

from tests.engines.covered import assert_drawn_with, bare
from tests.engines.godot.marks import IN_GODOT, every_renderer, subjects
from tests.engines.three.pair import colour_gap, overlap

pytestmark = IN_GODOT


@subjects("covered")
def test_stacked_covers_lie_where_the_preview_has_them(both):
    drawn, expected = both.godot("forward_plus"), both.preview()
    assert overlap(drawn, expected) >= 0.97
    assert 1.5 * colour_gap(drawn, expected) < colour_gap(drawn, both.preview(bare(both.asset)))


@every_renderer
@subjects("sheltered")
def test_the_porch_is_bare_and_the_window_is_lit(both, renderer):
    # The cabin is moved and given a quarter turn, and the camera goes with it.
    shot = both.shot(
        "bundle.transform = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(70, 9, -40))"
    )
    pose = np.array(shot.pose) @ [[0, 0, -1], [0, 1, 0], [1, 0, 0]]
    pose[3] += (70, 9, -40)
    (photo,) = both.project.session(renderer).take(replace(shot, pose=pose.tolist()))
    drawn = photo.picture
    assert_drawn_with("shelter", drawn, both)
    assert_drawn_with("pbr", drawn, both)

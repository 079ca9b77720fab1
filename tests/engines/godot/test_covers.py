from tests.engines.covered import bare
from tests.engines.godot.marks import IN_GODOT, subjects
from tests.engines.three.pair import colour_gap, overlap

pytestmark = IN_GODOT


@subjects("covered")
def test_stacked_covers_lie_where_the_preview_has_them(both):
    drawn, expected = both.godot("forward_plus"), both.preview()
    assert overlap(drawn, expected) >= 0.97
    assert 1.5 * colour_gap(drawn, expected) < colour_gap(drawn, both.preview(bare(both.asset)))

from tests.engines.godot.marks import IN_GODOT, subjects
from tests.engines.three.pair import colour_gap, overlap

pytestmark = IN_GODOT


@subjects("unstored_grass")
def test_grass_that_is_not_stored_stands_where_the_preview_has_it(both):
    drawn, expected = both.godot(), both.preview()
    assert overlap(drawn, expected) >= 0.94
    assert colour_gap(drawn, expected) < 4

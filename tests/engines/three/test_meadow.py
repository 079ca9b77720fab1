import pytest

from tests.engines.three.pair import colour_gap, overlap
from tests.nature.meadows import strip

pytestmark = pytest.mark.slow


def test_grass_that_is_not_stored_stands_where_the_preview_has_it(pair):
    both = pair(strip())
    drawn, expected = both.three(), both.preview()
    assert overlap(drawn, expected) >= 0.97
    assert colour_gap(drawn, expected) < 4

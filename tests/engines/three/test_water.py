"""Water mirrors a field of cut-outs, and interactors ring it."""

import pytest

from tests.engines.waterside import mirror, misty, require_reflections, require_rings, require_spray

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("require", [require_reflections, require_rings])
def test_water(pair, require):
    both = pair(mirror())
    require(both.three, both.preview)


@pytest.mark.thorough
def test_spray_billows_in_front_of_it(pair):
    both = pair(misty())
    require_spray(both.three, both.preview)

"""Water mirrors a field of cut-outs, and interactors ring it."""

import pytest

from tests.engines.waterside import mirror, require_reflections, require_rings

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("require", [require_reflections, require_rings])
def test_water(pair, require):
    both = pair(mirror())
    require(both.three, both.preview)

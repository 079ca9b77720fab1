"""Water mirrors a field of cut-outs, with MSAA on, and interactors ring it."""

from functools import partial

from tests.engines.godot.marks import IN_GODOT, every_renderer, subjects
from tests.engines.waterside import require_reflections, require_rings, require_spray

pytestmark = IN_GODOT


@every_renderer
@subjects("mirror")
def test_it_mirrors_a_field(both, renderer):
    require_reflections(partial(both.godot, renderer), both.preview)


@subjects("mirror")
def test_interactors_make_rings(both):
    require_rings(both.godot, both.preview)


@subjects("misty")
def test_spray_billows_in_front_of_it(both):
    require_spray(both.godot, both.preview)

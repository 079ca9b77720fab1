"""environment.tscn lights a level as the preview is lit."""

import pytest

from tests.engines.godot.marks import IN_GODOT, every_renderer, subjects
from tests.engines.lit import CLOSE, NEAR_GROUND, gap, in_godot, previewed, yard

pytestmark = IN_GODOT
QUICK = "gl_compatibility"


@every_renderer
@subjects("noon", "dusk")
def test_sky_and_ground_are_as_in_the_preview(both, renderer):
    drawn, expected = in_godot(both, renderer), previewed(both)
    wrong = previewed(both, asset=yard("morning", mist=0.3))
    for region, close in CLOSE:
        assert gap(drawn, expected, region) < close < gap(drawn, wrong, region)


@subjects("dusk")
def test_our_materials_obey_a_fog_that_the_user_has_changed(both):
    script = (
        "var own: Environment = light.environment.duplicate(); light.environment = own; "
        "own.fog_density = 9; own.fog_light_color = Color.GREEN"
    )
    red, green, blue = in_godot(both, QUICK, script)[NEAR_GROUND].mean(axis=(0, 1))
    assert green > 1.5 * max(red, blue)


@pytest.mark.parametrize("renderer", ["forward_plus", QUICK])
@subjects("noon")
def test_a_standard_material_is_about_as_bright_as_ours(both, renderer):
    script = (
        'var paint := StandardMaterial3D.new(); paint.albedo_color = Color("#909080"); '
        "paint.diffuse_mode = BaseMaterial3D.DIFFUSE_LAMBERT; "
        'bundle.propagate_call("set", ["material_override", paint])'
    )
    drawn = in_godot(both, renderer, script)
    assert gap(drawn, previewed(both), NEAR_GROUND) < 10


@subjects("dusk")
def test_the_bundles_own_scene_brings_no_light(both):
    script = """
        var kinds := ["Light3D", "WorldEnvironment"]
        return kinds.map(func(kind): return view.find_children("*", kind, true, false).size())
    """
    assert both.photo(QUICK, script=script).value == [0, 0]

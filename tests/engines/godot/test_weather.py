"""Weather that a game drives, and darkness, in Godot itself."""

import json

import numpy as np

from tests.engines.godot.marks import IN_GODOT, subjects
from tests.engines.godot.session import Shot
from tests.engines.three.pair import overlap
from tests.engines.vectors import assert_steers_alike, vectors

pytestmark = IN_GODOT

QUICK = "gl_compatibility"


@subjects("card")
def test_steering_gives_the_references_results(both):
    steps = [[step["seconds"], step["wanted"]] for step in vectors()["steering"]]
    script = f"""
        var steering = load({json.dumps(both.shared("steering.gd"))}).new()
        var found := []
        for step in {json.dumps(steps)}:
            var now: Array = steering.step(step[0], step[1]).values()
            var travel: Vector4 = now.pop_back()
            found.append(now + [travel.x, travel.y, travel.z, travel.w])
        return found
    """
    (photo,) = both.project.session(QUICK).take(Shot(script=script))
    assert_steers_alike(photo.value, tolerance=1e-4)


@subjects("card")
def test_the_wind_changes_with_no_jump(both):
    def after(change, time):
        script = f"""
            var wind: Node = load({json.dumps(both.shared("wind.tscn"))}).instantiate()
            view.add_child(wind)
            await view.get_parent()._frame(600.0)
            await view.get_parent()._frame()
            {change}
        """
        return both.godot(QUICK, script=script, time=time)

    change = "wind.speed = 3.01; wind.direction = 140; wind.strength = 2"
    steady = after("pass", 600.002)
    assert overlap(after(change, 600.002), steady) > 0.95
    assert overlap(after(change, 612), steady) < 0.7


@subjects("field")
def test_a_field_in_a_sealed_box_is_black(both):
    def brightest(ambient):
        script = f"""
            var roof := MeshInstance3D.new()
            roof.mesh = BoxMesh.new()
            roof.scale = Vector3(16, 0.2, 16)
            roof.position.y = 1.5
            roof.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
            view.add_child(roof)
            view.get_camera_3d().environment.ambient_light_energy = {ambient}
        """
        drawn = both.godot(mode="shaded", script=script)
        return np.percentile(drawn[drawn[..., 3] > 250, 1], 99)

    assert brightest(0) < 3
    assert brightest(1) > 100

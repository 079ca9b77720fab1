"""What a large field costs to draw and to hold."""

from dataclasses import replace

import pytest

from tests.engines.godot.marks import IN_GODOT, subjects
from tests.engines.godot.session import Shot

pytestmark = IN_GODOT

STANDING = Shot(
    size=(320, 180),
    pose=((1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 1.7, 15)),
    sun={"towards": (0.6, 0.7, 0.35), "colour": (1, 1, 1), "energy": 1, "shadow_distance": 100},
    ambient=(0.3, 0.3, 0.3),
)
CELLS = """
    await RenderingServer.frame_post_draw
    await RenderingServer.frame_post_draw
    return bundle.find_children("*", "MultiMeshInstance3D", true, false).map(func(node): return {
        "copies": node.multimesh.instance_count,
        "triangles": node.multimesh.mesh.surface_get_array_index_len(0) / 3,
        "casts": node.cast_shadow != 0,
        "middle": [node.custom_aabb.get_center().x, node.custom_aabb.get_center().z],
    })
"""


def cells(both, script=""):
    shot = replace(STANDING, scene=both.scene, script=script + CELLS)
    return both.project.session("gl_compatibility").take(shot)[0].value


def finest(found):
    most = max(each["triangles"] for each in found)
    return [each for each in found if each["triangles"] == most]


@subjects("meadow")
def test_a_field_holds_and_casts_only_what_is_near_the_camera(both):
    found, count = cells(both), len(both.asset.scatters[0].instances)
    assert sum(each["copies"] for each in finest(found)) < count / 10
    shadows = [each for each in found if each["casts"]]
    assert finest(shadows)[0]["triangles"] < finest(found)[0]["triangles"]
    # The field goes on to -20, and grass's shadows end 15 m from the camera.
    assert -10 < min(each["middle"][1] for each in shadows) < 5


@subjects("meadow")
def test_detail_follows_every_camera(both):
    second = """
    await RenderingServer.frame_post_draw
    view.get_camera_3d().position.x = -15
    var other := SubViewport.new()
    other.render_target_update_mode = SubViewport.UPDATE_DISABLED
    other.add_child(Camera3D.new())
    other.get_child(0).position = Vector3(15, 1, -15)
    view.add_child(other)
    view.get_camera_3d().position.y = 1
    """
    places = {round(each["middle"][0] / 15) for each in finest(cells(both, second))}
    assert places == {-1, 1}


@subjects("field")
def test_shade_stands_in_for_shadows_that_have_ended_only_under_a_sun_that_casts(both):
    def brightness(shadows, scale):
        view = {"mode": "shaded", "size": (80, 60), "properties": {"shadow_scale": scale}}
        return both.godot("gl_compatibility", shadows=shadows, **view)[..., :3].sum()

    assert brightness(False, 0) == pytest.approx(brightness(False, 1), rel=1e-3)
    with_none = "bundle.fields[0].leaf_area = 0.0"
    view = {"mode": "shaded", "size": (80, 60), "properties": {"shadow_scale": 0}}
    unshaded = both.godot("gl_compatibility", script=with_none, **view)[..., :3].sum()
    assert brightness(True, 0) < 0.995 * unshaded


@subjects("rock", "field")
def test_the_last_lod_ends(both):
    def triangles(away):
        pose = (*STANDING.pose[:3], (0, 0, away))
        shot = Shot(scene=both.scene, pose=pose, size=(64, 64))
        return both.project.session("gl_compatibility").take(shot)[0].triangles

    assert triangles(20) > 0 == triangles(3000)

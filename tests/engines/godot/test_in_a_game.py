"""What a game does with a bundle: distance, physics, its own wind, and exporting."""

import json
from dataclasses import replace

import numpy as np
import pytest

from assetgen import Asset, Push, SceneWind
from assetgen.bundle.manifest import read_manifest
from assetgen.effects.push.effect import Interactor
from assetgen.renderer.view import Camera
from tests.engines.godot.marks import IN_GODOT, subjects
from tests.engines.godot.pair import Pair
from tests.engines.godot.session import Shot
from tests.engines.three.pair import colour_gap, overlap

pytestmark = IN_GODOT

# The quickest to start, for what no renderer changes.
QUICK = "gl_compatibility"
EXPORTED = ("field", "tree", "water", "grid", "users_model", "library", "bands_on_card")


def backing_away(both, factors, **view):
    """Photos from so many times as far."""
    shots = (both.shot(camera=Camera(zoom=1 / factor), **view) for factor in factors)
    return both.project.session(QUICK).take(*shots)


@subjects("rock", "tree")
def test_lods_change_at_the_same_size_on_screen_as_in_the_preview(both):
    factors, size = np.geomspace(1, 24, 16), (32, 32)
    drawn = [photo.triangles for photo in backing_away(both, factors, size=size)]
    levels = [model.triangles for model in read_manifest(both.folder).models]
    assert len(levels) > 2
    assert set(drawn) == set(levels)
    previewed = [both.previewed_lod(camera=Camera(zoom=1 / each), size=size) for each in factors]
    assert [*map(levels.index, drawn)] == previewed


@subjects("rock", "field")
def test_detail_follows_a_lens_that_changes_during_play(both):
    far = both.shot(camera=Camera(zoom=1 / 8))
    narrow = far.fov / 8
    zoomed = replace(far, script=f"view.get_camera_3d().fov = {narrow}")
    wide, changed, fixed = both.project.session(QUICK).take(far, zoomed, replace(far, fov=narrow))
    assert changed.triangles == fixed.triangles > wide.triangles


@subjects("field")
def test_a_far_field_draws_fewer_blades_over_as_much_ground(both):
    factors = np.array([1, 2, 4, 8])
    photos = backing_away(both, factors)
    drawn = [photo.triangles for photo in photos]
    assert drawn == sorted(drawn, reverse=True)
    assert drawn[-1] < drawn[0] / 4
    covered = np.array([photo.picture[..., 3].sum() for photo in photos]) * factors**2
    assert covered == pytest.approx(covered[0], rel=0.3)


@subjects("card", "users_model")
def test_a_plant_is_not_culled_where_only_the_wind_takes_it(both):
    # The gale blows towards -X. The camera looks along Z, at nothing of the plant at rest.
    (left, low, _), (_, high, _) = both.bounds
    half = high - low
    pose = [*np.eye(3).tolist(), [left - half - 0.02, low + half / 2, 100]]
    shot = replace(both.shot(), size=(200, 200), pose=pose, clip=(90, 110))
    lens = np.degrees(2 * np.arctan(half / 100))
    shot = replace(shot, fov=max(lens, 1), properties={"lod_scale": 100})
    (photo,) = both.project.session(QUICK).take(shot)
    assert photo.picture[..., 3].max() > 127


@subjects("rock")
def test_a_ray_stops_on_the_outside_of_the_collider(both):
    (_, low, _), (_, high, _) = both.bounds
    script = """
        await get_tree().physics_frame
        var ray := PhysicsRayQueryParameters3D.create(Vector3.UP * 9, Vector3.DOWN * 9)
        ray.hit_back_faces = false
        var hit: Dictionary = bundle.get_world_3d().direct_space_state.intersect_ray(ray)
        return [hit["position"].y, hit["normal"].y]
    """
    height, upward = both.photo(QUICK, script=script).value
    assert (low + high) / 2 < height <= high + 0.01
    assert upward > 0.5


@subjects("users_model")
def test_a_wind_node_overrules_the_tuned_wind(both, subject):
    script = f"""
        var wind: Node = load({json.dumps(both.shared("wind.tscn"))}).instantiate()
        wind.direction = 20
        wind.speed = 5
        wind.scale = 7
        view.add_child(wind)
    """
    drawn = both.godot(QUICK, script=script)
    blown = Asset(*both.asset.parts, wind=SceneWind(direction=20, speed=5, scale=7))
    assert overlap(drawn, Pair(both.project, subject, blown).preview()) >= 0.95
    assert overlap(drawn, both.preview()) < 0.8


@subjects("card")
def test_the_nodes_have_our_defaults(project, both):
    ours = {key: getattr(of, key) for of in (SceneWind(), Push()) for key in of.__struct_fields__}
    script = f"""
        var found := {{}}
        for path in {json.dumps([both.shared("wind.tscn"), both.shared("interactor.tscn")])}:
            var node: Node = load(path).instantiate()
            for key in {json.dumps([*ours])}:
                if node.get(key) is float:
                    found[key] = node.get(key)
            node.free()
        return found
    """
    assert project.session(QUICK).take(Shot(script=script))[0].value == ours


@pytest.fixture(scope="module")
def exported(project, assets, import_log):
    """Only the scenes that a user would pick, so Godot has to find all that they need."""
    pairs = [Pair(project, name, assets[name]) for name in EXPORTED if name in assets]
    scenes = [each for pair in pairs for each in (pair.scene, pair.shared("interactor.tscn"))]
    return project.exported(scenes, QUICK)


@subjects(*EXPORTED)
def test_an_exported_game_draws_the_same(both, exported):
    walker = Interactor((0, 0, 0), 0.9, 1.2, shown=False)
    view = {"mode": "shaded", "interactors": (walker,), "camera": Camera(zoom=1.2)}
    (photo,) = exported.take(both.shot(**view))
    expected = both.godot(QUICK, **view)
    assert overlap(photo.picture, expected) > 0.99
    assert colour_gap(photo.picture, expected) < 1

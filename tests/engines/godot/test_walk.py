"""The project that `--walk` gives, played with simulated keys and mouse."""

import re
import shutil

import numpy as np
import pytest
import trimesh

import assetgen as ag
from tests.engines.godot.project import Project
from tests.engines.walks import POOL, POST, START, WATER_LEVEL, height, hillside

# Each leg turns the mouse, and then holds its keys for so many ticks.
PLAY = """
    func press(keys, pressed):
        for name in keys:
            var event := InputEventKey.new()
            event.physical_keycode = OS.find_keycode_from_string(name)
            event.pressed = pressed
            Input.parse_input_event(event)

    func listed(point):
        return [point.x, point.y, point.z]

    func run(given):
        var main: String = ProjectSettings.get_setting("application/run/main_scene")
        var scene: Node = load(given["scene"] if given["scene"] else main).instantiate()
        root.add_child(scene)
        var legs := []
        for leg in given["legs"]:
            var motion := InputEventMouseMotion.new()
            motion.screen_relative = Vector2(deg_to_rad(leg[0]) / 0.0025, 0.0)
            Input.parse_input_event(motion)
            press(leg[1], true)
            var eyes := []
            for tick in leg[2]:
                await physics_frame
                eyes.append(listed(root.get_camera_3d().global_position))
            press(leg[1], false)
            var pusher: Node3D = get_first_node_in_group("assetgen_interactors")
            legs.append([eyes, listed(pusher.global_position)])
        scene.free()
        return legs
"""
GRASS = ag.Rules([ag.geometry.Layer("grass", "grass_strand", density=0.2)])


def play(project, *legs, scene=""):
    """For each leg, the eye at every tick, and where the interactor ends."""
    return [(np.array(eyes), at) for eyes, at in project.ask(PLAY, scene=scene, legs=legs)]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    home = tmp_path_factory.mktemp("walk")
    # In centimetres, with Z up: a yard 2 m high, with a wall across its north.
    boxes = [(-1000, -1000, 0), (1000, 1000, 200)], [(-1000, 400, 200), (1000, 500, 600)]
    named = zip(("ground", "wall"), boxes, strict=True)
    trimesh.Scene({k: trimesh.creation.box(bounds=v) for k, v in named}).export(home / "yard.glb")
    with Project(home) as project:
        shutil.rmtree(project.folder)
        options = {"out": project.folder, "walk": True, "preview": False}
        ag.build(hillside, name="côte est", compact=True, **options)
        ag.build(hillside, name="soft", settings={"solid": False}, **options)
        ag.dress(home / "yard.glb", GRASS, up="z", scale=0.01, **options)
        assert project.edit("--import") == []
        yield project


@pytest.mark.slow
@pytest.mark.xdist_group("godot")
class TestInGodot:
    @pytest.mark.parametrize("scene", ["", "res://soft/soft_walk.tscn"], ids=["play", "soft"])
    def test_it_walks_up_a_slope_at_eye_height_and_stops_at_a_trunk(self, game, scene):
        (still, _), (path, feet) = play(game, (0, [], 40), (0, ["W"], 600), scene=scene)
        assert still[-1] == pytest.approx((START[0], 1.7, START[1]), abs=0.02)
        assert path[:, 1] - height(path[:, 0], path[:, 2]) == pytest.approx(1.7, abs=0.06)
        assert path[-1] == pytest.approx((0, 5.7, POST[1] + 0.85), abs=0.1)
        assert feet == pytest.approx(path[-1] - (0, 1.7, 0), abs=0.02)

    def test_it_jumps_runs_floats_and_stays_on_the_ground_that_there_is(self, game):
        turn = np.degrees(np.arctan2(POOL[0] - START[0], START[1] - POOL[1]))
        legs = (0, [], 40), (0, ["Space"], 30), (0, [], 40), (turn, ["W", "Shift"], 187)
        legs += (0, [], 60), (0, ["W", "Shift"], 200)
        _, (jump, _), _, _, (afloat, ripples), (away, _) = play(game, *legs)
        assert jump[:, 1].max() == pytest.approx(1.7 + 1.1, abs=0.1)
        assert afloat[-1, ::2] == pytest.approx(POOL, abs=1.5)
        assert afloat[-1, 1] == pytest.approx(WATER_LEVEL + 0.5, abs=0.1)
        assert ripples[1] == pytest.approx(WATER_LEVEL, abs=0.3)
        assert away[-1, 1:] == pytest.approx((5.7, -19.3), abs=0.05)

    def test_a_dressed_level_is_solid(self, game):
        shot = ag.load_bundle(game.folder / "yard_planting").shot
        x, _, z = np.subtract(shot.target, shot.eye)
        legs = (0, [], 40), (-np.degrees(np.arctan2(x, -z)), ["S", "Shift"], 150), (0, ["W"], 400)
        *_, (path, _) = play(game, *legs, scene="res://yard_planting/yard_planting_walk.tscn")
        assert path[:, 1] == pytest.approx(3.7, abs=0.02)
        assert np.abs(path[:, 2] + 4.5).min() == pytest.approx(0.85, abs=0.03)
        assert (game.folder / "yard_planting_level/yard_planting_level.tscn").is_file()


def build(out, **options):
    return ag.build("grass_strand", out=out, preview=False, **options)


def test_a_levels_water_is_known_by_its_material(tmp_path):
    ground, pool = (trimesh.creation.box((side, 0.2, side)) for side in (20, 5))
    pool.apply_translation((0, 0.5, 0))
    worn = trimesh.visual.material.PBRMaterial("M_Water")
    pool.visual = trimesh.visual.TextureVisuals(material=worn)
    trimesh.Scene({"ground": ground, "Plane.001": pool}).export(tmp_path / "yard.glb")
    bundle = ag.dress(tmp_path / "yard.glb", GRASS, out=tmp_path / "game", walk=True, preview=False)
    assert (bundle.folder / "colliders/walk_water.res").is_file()


def test_the_walker_keeps_off_the_far_hills(tmp_path):
    @ag.recipe
    def plain(rng: ag.Random) -> ag.Asset:
        return ag.geometry.Terrain(rng, np.ones((9, 9)), 40, size=32, segments=8).model(horizon=20)

    folder = ag.build(plain, out=tmp_path, walk=True, preview=False).folder
    area = re.search(r"area = Rect2\((.*)\)", (folder / "plain_walk.tscn").read_text())[1]
    assert [*map(float, area.split(","))] == pytest.approx([-19, -19, 38, 38])


def test_a_users_project_is_left_as_it_is(tmp_path):
    (theirs := tmp_path / "project.godot").write_text('run/main_scene="res://menu.tscn"')
    (note,) = build(tmp_path / "nature", walk=True, force=True).notes
    assert "grass_strand_walk.tscn" in note and "F6" in note
    assert [*tmp_path.rglob("project.godot")] == [theirs]
    assert theirs.read_text() == 'run/main_scene="res://menu.tscn"'


def test_a_rebuild_keeps_the_scene_that_the_project_starts_with(tmp_path):
    assert "Play" in build(tmp_path, walk=True, dry_run=True).notes[0]
    assert not [*tmp_path.iterdir()]
    scene = build(tmp_path, walk=True).folder / "grass_strand_walk.tscn"
    assert build(tmp_path, seed=1).notes == () and scene.is_file()
    assert "Play" in build(tmp_path, walk=True).notes[0]
    build(tmp_path, engines="none")
    assert not scene.exists()


def test_a_texture_is_refused(tmp_path):
    with pytest.raises(ag.AssetgenError, match="nothing to walk through"):
        ag.build("wind_noise", settings={"size": 64}, out=tmp_path, walk=True, preview=False)
    assert not [*tmp_path.iterdir()]

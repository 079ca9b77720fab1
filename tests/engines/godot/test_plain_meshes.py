"""Meshes and materials with none of our scripts above them, as scatter tools use them."""

import json
from dataclasses import replace

import numpy as np
import pytest

from assetgen.asset.detail import detail_distance, lod_end, lod_start
from assetgen.effects.push.effect import Interactor
from assetgen.renderer.view import Camera
from tests.engines.godot.marks import IN_GODOT, subjects
from tests.engines.three.pair import colour_gap, overlap

pytestmark = IN_GODOT

QUICK = "gl_compatibility"
HOLDERS = {
    "MultiMesh": """
        var node := MultiMeshInstance3D.new()
        node.multimesh = MultiMesh.new()
        node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
        node.multimesh.mesh = mesh
        node.multimesh.instance_count = 1
        node.multimesh.set_instance_transform(0, Transform3D.IDENTITY)
    """,
    "GridMap": """
        var node := GridMap.new()
        node.cell_center_x = false
        node.cell_center_y = false
        node.cell_center_z = false
        node.mesh_library = MeshLibrary.new()
        node.mesh_library.create_item(0)
        node.mesh_library.set_item_mesh(0, mesh)
        node.set_cell_item(Vector3i.ZERO, 0)
    """,
}


@pytest.mark.parametrize("holder", HOLDERS)
@subjects("card")
def test_a_mesh_alone_sways_and_obeys_the_wind_and_interactors(both, holder):
    mesh = both.project.address(both.folder / "meshes/LOD0.tres")
    held = f"""
        var mesh: Mesh = load({json.dumps(mesh)})
        {HOLDERS[holder]}
        view.add_child(node)
    """
    wind = f"""
        var wind: Node = load({json.dumps(both.shared("wind.tscn"))}).instantiate()
        wind.direction = 20
        view.add_child(wind)
    """
    walker = Interactor((0.1, 0, 0.1), 1, 3, shown=False)
    cases = [("", {}), ("", {"time": 2.6}), (wind, {}), ("", {"interactors": (walker,)})]
    scenes = [both.shot(script, size=(160, 120), **view) for script, view in cases]
    alone = [replace(each, scene="", script=held + each.script) for each in scenes]
    session = both.project.session(QUICK)
    drawn, expected = ([each.picture for each in session.take(*shots)] for shots in (alone, scenes))
    for picture, same in zip(drawn, expected, strict=True):
        assert overlap(picture, same) > 0.99
        assert colour_gap(picture, same) < 1
    assert all(overlap(drawn[0], other) < 0.9 for other in drawn[1:])


@subjects("oaks")
def test_a_scene_is_whole_before_it_enters_the_tree(both):
    script = """
        func run(given):
            var scene: Node = load(given["scene"]).instantiate()
            var lods := []
            # As Terrain3D looks for them.
            for node in scene.find_children("*LOD?", "MeshInstance3D"):
                var worn = range(node.mesh.get_surface_count()).map(node.get_active_material)
                lods.append({
                    "name": node.name,
                    "range": [node.visibility_range_begin, node.visibility_range_end],
                    "ours": worn.all(func(each): return each in scene.materials.values()),
                })
            var copy := scene.duplicate()
            var found := {
                "lods": lods,
                # As ProtonScatter does, which merges them.
                "listed": scene.get_children().map(func(each): return each.name),
                "copied": copy.find_children("*LOD?", "MeshInstance3D").size(),
            }
            scene.free()
            copy.free()
            return found
    """
    found, count = both.project.ask(script, scene=both.scene), 1 + len(both.asset.lods)
    assert [each["name"] for each in found["lods"]] == [f"LOD{n}" for n in range(count)]
    assert all(each["ours"] for each in found["lods"])
    assert (found["listed"], found["copied"]) == (["LOD0", "Body"], count)
    detail = detail_distance(np.ptp(both.bounds, axis=0).max(), 1.5347, 1080)
    edges = [*(lod_start(level, detail) for level in range(count)), lod_end(detail)]
    ranges = [each["range"] for each in found["lods"]]
    assert np.allclose(ranges, np.transpose([edges[:-1], edges[1:]]), rtol=0.01)


@subjects("oaks")
def test_bundles_hold_a_shared_texture_once_and_compressed(both):
    (other,) = both.folder.parent.glob("more/*/other.tscn")
    script = f"""
        var used := func(): return Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED)
        await RenderingServer.frame_post_draw
        var before: float = used.call()
        var other: Node = load({json.dumps(both.project.address(other))}).instantiate()
        var loaded: float = used.call()
        view.add_child(other)
        await RenderingServer.frame_post_draw
        var worn := func(scene): return scene.materials.values().map(
            func(each): return each.get_shader_parameter("u_texture"))
        return {{
            "kept": (used.call() - before) / (loaded - before),
            "shared": worn.call(other).filter(func(each): return each in worn.call(bundle)).map(
                func(each): return each.get_image().get_format() >= Image.FORMAT_DXT1),
        }}
    """
    found = both.photo(QUICK, script=script, size=(32, 32)).value
    # Leaves and bark. Each has an impostor and a gust map of its own.
    assert found["shared"] == [True, True]
    assert found["kept"] < 0.7


@subjects("field")
def test_a_fields_tint_changes_during_play(both):
    script = """
        await RenderingServer.frame_post_draw
        for material in bundle.materials.values():
            material.set_shader_parameter("u_foliage_tint", Color(1, 0, 0))
    """
    shots = both.shot(size=(80, 60)), both.shot(script, size=(80, 60))
    green, red = (each.picture for each in both.project.session(QUICK).take(*shots))
    assert red[..., 1].sum() < 0.7 * green[..., 1].sum()
    assert red[..., 0].sum() > 0.9 * green[..., 0].sum()


@subjects("card")
def test_msaa_smooths_the_edges_of_a_cut_out(both):
    view = {"size": (160, 120), "camera": Camera(lod=0)}
    expected = both.preview(**view)[..., 3]

    def error(script):
        return np.abs(both.godot(script=script, **view)[..., 3] - expected).mean()

    assert error("") < 0.6 * error("view.msaa_3d = Viewport.MSAA_DISABLED")
